"""Ogrefield, the game."""
