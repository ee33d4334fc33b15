"""Bots of rising skill at the controls of the player, and what they make of the duels and the campaign."""
