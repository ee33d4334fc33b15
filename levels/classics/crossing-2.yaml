# Hu and Wellman's second grid game. Both ogres want stone 7, and may land on it together.
#
#   6 7 8
#   3 4 5
#   ~   ~     a barrier stops half of the steps up from 0 and from 2
#   0 1 2
#
# Only one can take the sure way through stone 1. Left to themselves, the other then loses half its games.
kind: crossing
title: The slippery stones
about: Two ogres want the same stone, and there is only one sure way to it.

barriers:
  - {stone: 0, move: up, passes: 0.5}
  - {stone: 2, move: up, passes: 0.5}

ogres:
  # With `control: detour` on both, the left ogre goes the long way round to give the right a second chance.
  left: {start: 0, goal: 7, colour: red, control: first-nash}
  right: {start: 2, goal: 7, colour: blue, control: first-nash}

# crossing-team puts them in a group, and they learn to arrive together.

learning:
  episodes: 5000
