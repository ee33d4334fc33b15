# Backgammon against an ogre that taught itself, as TD-Gammon did. Gammons count 2 and backgammons 3.
# The game comes with the brain that this file trains with seed 0.
kind: tavern
title: The tavern
about: Play backgammon against an ogre that learned it alone.

plies: 2                # in a match it also weighs your best reply to each roll; 1 is a little weaker

learning:
  episodes: 1500000     # games against itself; 20000 already make a fair opponent
  inputs: features      # shots, blockades and the race; `raw` shows it only the checkers
  hidden: 128
  alpha: 0.3
  alpha_falls_by: 0.97
  lambda: 0             # TD-Gammon used 0.7, which plays fewer games a second
  tables: 2             # games side by side: training can use this many cores
