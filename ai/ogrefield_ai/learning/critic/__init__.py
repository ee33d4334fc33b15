"""The critic: for each relation, it learns what the episode will cost from here on, by TD(λ).

What a change in a measure is worth to a relation is the difference that it makes to that prediction.
"""
