"""The lie of the land: tiles, walls, sight, and distance and direction by path."""
