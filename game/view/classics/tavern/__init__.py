"""Backgammon by the fire."""
