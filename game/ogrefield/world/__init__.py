"""The rules: terrain, pickups, the clock, and what an ogre can sense and do."""
