# An ogre can change sides, once in an episode, on a condition on the score or the clock.
title: The turncoat
about: One red ogre pities the losers, and goes over to them.

ogres:
  red: {count: 2, colour: red}
  turncoat:
    colour: red
    defects: {from: reds, to: blues, when: reds - blues >= 6 or progress > 0.6}
  blue: {count: 2, colour: blue}

groups:
  reds: {combine: sum, members: [red, turncoat]}
  blues: {combine: sum, members: [blue]}
  match: {combine: none, members: [reds, blues]}   # a plain race
