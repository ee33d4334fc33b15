"""`Learner`: the hierarchy, the critic and sarsa(λ), put together for any game."""
