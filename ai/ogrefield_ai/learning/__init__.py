"""Learning: sarsa(λ), value functions, exploration, TD(λ) and Nash Q."""
