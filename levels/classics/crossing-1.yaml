# Hu and Wellman's first grid game. The stones are numbered like this:
#
#   6 7 8
#   3 4 5
#   0 1 2
#
# Both ogres step at once. Their paths cross, so they must learn which way each will go.
kind: crossing
title: Crossed paths
about: Two ogres learn to pass each other on the way to opposite corners.

grid: {width: 3, height: 3}
rewards: {goal: 100, collision: -1}   # the first ogre on its goal ends the game; a collision bounces both back

ogres:
  # Learners: q-learning, first-nash, second-nash, best-nash. Scripts: direct, random.
  left: {start: 0, goal: 8, colour: red, control: first-nash}
  right: {start: 2, goal: 6, colour: blue, control: first-nash}

learning:
  episodes: 5000
  gamma: 0.99
  alpha_power: 0.6   # the learning rate is 1 / visits to this power; with no luck to average out, below 1 is quicker
