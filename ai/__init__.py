"""Learning, with no knowledge of ogres: group utilities, sarsa(λ), value functions, exploration."""
