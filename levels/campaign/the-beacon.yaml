title: The beacon
about: Ground that pays whoever holds it.
briefing: >-
  The beacon on the pass pays the clan that stands there alone. A stunned ogre doesn't count, so clear the
  ring with your club. Order your clan to hold it, or to gather while you do.

field: {palette: winter, seed: 8}
map: |
  ###^^^^...~~~~..^^^^^###
  #^^^..gg...~~....gg..^^#
  ^^...gggg.......gggg..^^
  ^.....gg..##..#..gg....^
  ^AA.,,....#....#....,,.^
  .AA.,,,.....HH.......,..
  .AA........HHH..........
  ..........HHH........BB.
  ..,.......HH.....,,,.BB.
  ^.,,....#....#....,,.BB^
  ^....gg..#..##..gg.....^
  ^^..gggg.......gggg...^^
  #^^..gg....~~...gg..^^^#
  ###^^^^^..~~~~...^^^^###

holds: {H: 0.6}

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
  highlander: {count: 3, colour: red, skill: 2}

groups:
  clan: {combine: sum, members: [you, ally]}
  highlanders: {combine: sum, members: [highlander]}
  war: {combine: contest, members: [clan, highlanders]}

goal:
  text: Hold the beacon for 15 seconds yourself, and outscore the highlanders
  win: you.held >= 15 and clan > highlanders
  score: clan - highlanders
  stars:
    Hold it for 45 seconds: you.held >= 45
    Win by 30: clan - highlanders >= 30

orders:
  gather: {about: Fetch loot and bring it home.}
  hold:
    about: Take the high ground and keep it.
    groups: {watch: {formula: ally.held}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: [you, ally]}}
