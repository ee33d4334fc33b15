title: Hold the oasis
about: Outnumbered, with a hoard to keep.
briefing: >-
  The oasis is rich, and the dune raiders have nothing, so they will come for your hoard. Two bridges lead
  to your camp. Gather while the sand is empty, and turn on them when they come.

field: {palette: desert, seed: 13}
map: |
  ####.......##......####
  ##g........##..,,....##
  #gg............,,.....#
  ggg.^^..^^..##.......#.
  gg.^~~~~~~^..#....RR...
  gg.^~.AAA~^.......RR...
  gg..=.AAA=........RR...
  gg.^~.AAA~^...##.....,.
  gg.^~~~~~~^..####..,,,#
  #gg.^^..^^..#.##....,##
  ##g.........###....####

pickups:
  kinds:
    gem: {count: 6, in: [g]}

camps:
  clan: {zone: A}
  raiders: {zone: R, raids: false}

clubs: true
episode: {seconds: 150}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {count: 2, colour: cyan, skill: 5}
  raider: {count: 6, colour: red, control: tactician}

groups:
  clan: {combine: sum, members: [you, ally]}
  raiders: {combine: sum, members: [raider]}
  war: {combine: contest, members: [clan, raiders]}

goal:
  text: Land 3 blows yourself, and end with more than the raiders
  win: you.hits >= 3 and clan > raiders
  score: clan - raiders
  stars:
    Keep 70: clan >= 70
    Land 8 blows yourself: you.hits >= 8

orders:
  gather: {about: Fetch loot and bring it home.}
  attack:
    about: Strike every rival in reach.
    groups: {fury: {formula: ally.hits, members: {ally: 0.5}}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: {you: 3, ally: 3}}}
