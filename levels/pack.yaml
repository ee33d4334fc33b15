# `range` minds only the first and the last, where `balance` minds everyone's distance from the mean.
title: The pack
about: Five ogres, each for itself, never let one fall behind.

ogres:
  wolf: {count: 5, colour: orange}   # `count: 5` makes five members

groups:
  pack: {combine: range, members: [wolf]}
