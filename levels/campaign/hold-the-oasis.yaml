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

clubs: {spill: 1, stun: 3}
episode: {seconds: 150}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {count: 2, colour: cyan, skill: 5}
  raider: {count: 4, colour: red, skill: 3}

groups:
  clan: {combine: sum, members: [you, ally]}
  raiders: {combine: sum, members: [raider]}
  war: {combine: contest, members: [clan, raiders]}

goal:
  text: End with more than the raiders
  win: clan > raiders
  score: clan - raiders
  stars:
    Keep 40: clan >= 40
    Lose under 20 to theft: raiders.stolen < 20

orders:
  gather: {about: Fetch loot and bring it home.}
  attack:
    about: Strike every rival in reach.
    groups: {fury: {formula: ally.hits, members: {ally: 0.5}}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: [you, ally]}}
