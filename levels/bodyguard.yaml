# A relation over another measure than score: `duty` asks that the boss is hit as seldom as can be.
title: Bodyguard
about: A slow boss hauls a great sack past a wood full of thieves, and two guards try to keep them off him.

map: |
  ##^^^^^^^^TTT^^^^^^^^^##
  #^^^^^^^^^TTT^^^^^^^..g#
  ...^^^^^^^^.^^^^^...gggg
  ......^^^.....^^...ggggg
  .....#.............ggggg
  KK..###...,,,.......gggg
  KK........,,,,..#....ggg
  KK.........,,..###..gggg
  .....~~~...........ggggg
  ...~~~~~~~...^^^....ggg.
  .~~~~~~~~~~.^^^^^^.....#
  ~~~~~~~~~~~~^^^^^^^^..##

pickups:
  kinds:
    gem: {count: 8, in: [g]}

camps:
  household: {zone: K, raids: false}   # the keep is locked, so loot can be stolen only on the road
  thieves: {zone: T, raids: false}

clubs: {spill: 0.25, stun: 3}
episode: {seconds: 180}

ogres:
  boss: {colour: purple, size: 1.7, speed: 0.85, carry: 10, club: false}
  guard: {count: 2, colour: blue, carry: 1}
  thief: {count: 2, colour: red, carry: 3}

groups:
  household: {combine: sum, members: [boss, guard]}
  thieves: {combine: sum, members: [thief]}
  feud: {combine: contest, members: [household, thieves]}
  duty: {formula: -boss.hurt, members: [boss, guard]}
