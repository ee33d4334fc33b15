# A band is two groups: the horde wants at least your score, and stops at a fifth more.
# To win, stun them before the clock runs out, and take the last pickups yourself.
title: You against three, hard
about: The horde stays a nose ahead. Use your crossbow, and time your last dash.

episode: {seconds: 60}
crossbows: true

ogres:
  grunt: {count: 3, colour: red}
  you: {colour: blue, control: player}

groups:
  horde: {combine: sum, members: [grunt]}
  floor: {combine: greater, members: [horde, you]}             # horde >= you
  ceiling: {combine: less, ratio: 1.2, members: [horde, you]}  # horde <= 1.2 x you
