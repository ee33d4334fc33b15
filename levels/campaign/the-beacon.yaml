title: The beacons
about: Ground that pays whoever holds it.
briefing: >-
  Three beacons stand on the pass, and each pays the clan that stands there alone. The middle one pays
  double. A stunned ogre doesn't count, so use your club. Order your clan to hold, or to gather while you
  do.

field: {palette: winter, seed: 8}
map: |
  ###^^^^..#NN#..~~~^^^###
  #^^^......NN....~~...^^#
  ^^...gg.............gg^^
  ^....gg..##...#.....gg.^
  ^AA.,,...#.....#....,,.^
  .AA.,,,..............,..
  .AA......#.HH...........
  ...........HH.#......BB.
  ..,..............,,,.BB.
  ^.,,....#.....#...,,.BB^
  ^.gg.....#...##..gg....^
  ^^gg.............gg...^^
  #^^...~~....SS......^^^#
  ###^^^~~~..#SS#..^^^^###

holds: {H: 0.4, N: 0.2, S: 0.2}

pickups:
  kinds:
    gem: {count: 4, in: [g]}

camps:
  clan: {zone: A, raids: false}
  highlanders: {zone: B, raids: false}

clubs: {stun: 4, safe: 6}
episode: {seconds: 120}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {count: 2, colour: cyan, skill: 5}
  highlander: {count: 3, colour: red, skill: 3}

groups:
  clan: {combine: sum, members: [you, ally]}
  highlanders: {combine: sum, members: [highlander]}
  war: {combine: contest, members: [clan, highlanders]}

goal:
  text: Hold a beacon for 15 seconds yourself, and outscore the highlanders
  win: you.held >= 15 and clan > highlanders
  score: clan - highlanders
  stars:
    Hold one for 45 seconds: you.held >= 45
    Win by 30: clan - highlanders >= 30

orders:
  gather: {about: Fetch loot and bring it home.}
  hold:
    about: Take the high ground and keep it.
    groups: {watch: {formula: ally.held, members: {ally: 0.2}}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: {you: 3, ally: 3}}}
