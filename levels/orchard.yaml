# The tragedy of the commons. A patch grows back the faster the more of it is left, and never once stripped.
title: Orchard
about: Six pickers share an orchard that would feed them all, if each left some berries on the bushes.

field: {palette: autumn}
map: |
  ^^^^......~~........^^
  ^^..bbb...~~..bbbb...^
  ...bbbbb..==..bbbbb...
  ...bbbbb..~~...bbbb...
  ....bbb..,~~,.........
  .........,~~,..SS..#..
  ..##......==...SS.###.
  ...#..bbb..~~.........
  .....bbbbb.~~..bbbb...
  ^....bbbbb.==.bbbbb...
  ^^....bbb..~~..bbb...^
  ^^^^.......~~......^^^

pickups:
  kinds:
    berry: {count: 24, regrows: true, in: [b]}   # four patches of six

episode: {seconds: 120}

ogres:
  picker: {count: 6, colour: orange, start: S}   # with no camp, a berry scores at once

groups:
  village: {combine: none, members: [picker]}    # each for itself; make it `sum` to share the harvest
