# Raids and crossbows. The garrison's treasury fills from the mine within its walls; outside there is little.
title: Siege
about: Raiders cross the moat to rob a garrison's treasury, under its crossbows.

field: {palette: desert}
map: |
  ^^^.....~~~~~~~~~~~~~~
  ^^..g...~#############
  ^..ggg..~#.......#ggg#
  ....g...==.......#ggg#
  ........~#..##....ggg#
  RR..,,..~#..KK.....gg#
  RR..,,,.~#..KK.......#
  RR...,..~#..KK.....gg#
  ........~#..##....ggg#
  ....g...==.......#ggg#
  ^..ggg..~#.......#ggg#
  ^^..g...~#############
  ^^^.....~~~~~~~~~~~~~~

pickups:
  kinds:
    gem: {count: 6, in: [g]}

camps:
  garrison: {zone: K}
  horde: {zone: R}

clubs: true
crossbows: {range: 25, reload: 8}   # rock stops bolts
episode: {seconds: 180}

ogres:
  archer: {count: 3, colour: blue, club: false}
  raider: {count: 4, colour: red, crossbow: false}

groups:
  garrison: {combine: sum, members: [archer]}
  horde: {combine: sum, members: [raider]}
  war: {combine: contest, members: [garrison, horde]}
