version: 1
kind: tavern
title: The tavern
about: Play backgammon against an ogre that learned it alone.
plies: 1
learning: {episodes: 600, inputs: raw, hidden: 16, alpha: 0.3, alpha_falls_by: 0.97, lambda: 0.0, tables: 2}
