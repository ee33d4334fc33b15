# A scripted ogre never learns, so the others must match it.
# The scripts are random, nearest, uncontested and polite.
title: The pacemaker
about: Two learners keep pace with a script that never holds back.

ogres:
  pacemaker: {colour: white, control: nearest, speed: 1.25}
  follower: {count: 2, colour: red}

groups:
  followers: {combine: sum, members: [follower]}
  pace: {combine: balance, members: [pacemaker, followers]}
