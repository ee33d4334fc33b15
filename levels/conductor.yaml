# Three against one, with a learner that picks where each new pickup appears, among legal spots.
# It finds that feeding the loner lets everyone collect more.
title: The conductor
about: An unseen hand learns to drop pickups in the loner's path.

conductor: true

ogres:
  grunt: {count: 3, colour: red}
  loner: {colour: blue}

groups:
  horde: {combine: sum, members: [grunt]}
  match: {combine: balance, members: [horde, loner]}
