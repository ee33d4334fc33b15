"""Missions in order, and how far the player has come."""
