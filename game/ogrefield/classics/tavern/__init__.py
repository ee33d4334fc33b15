"""Backgammon, with an ogre that teaches itself as TD-Gammon did."""
