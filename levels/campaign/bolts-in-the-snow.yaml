title: Bolts in the snow
about: "Crossbows, cover, and a new order: attack."
briefing: >-
  Everyone in the crags has a crossbow. A bolt never misses, but rock stops it and woods hide you. Shoot the
  hunters when their sacks are full, and get behind something when yours is. Their camp is open to raids,
  and yours is not. A clan that is told to attack gathers less.

field: {palette: winter, seed: 10, hills: 10}
map: |
  ####^^^^^^####^^^^^^^^####
  ##^^......^##^.......^^^##
  #^.........##.......#..^^#
  ^.AA.....#ggggg#....##...^
  ^.AA....##gg^^gg#.........
  ..AA.^^...g^^^^g...~~~....
  .....^^.#.g.^^.cc.~~~~~...
  ...~~~~~.cc.^^.g.#.^^.....
  ....~~~...g^^^^g...^^.BB..
  .........#gg^^gg##....BB.^
  ^...##....#ggggg#.....BB.^
  #^^..#.......##.........^#
  ##^^^.......^##^......^^##
  ####^^^^^^^^####^^^^^^####

pickups:
  kinds:
    gem: {count: 8, in: [g]}
    chest: {count: 1, worth: 6, needs: 2, in: [c]}

camps:
  clan: {zone: A, raids: false}
  hunters: {zone: B}

crossbows: {range: 25, reload: 8}
episode: {seconds: 150}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {count: 2, colour: cyan, skill: 5}
  hunter: {count: 3, colour: red, carry: 4, skill: 1}

groups:
  clan: {combine: sum, members: [you, ally]}
  hunters: {combine: sum, members: [hunter]}
  war: {combine: contest, members: [clan, hunters]}

goal:
  text: Land 2 bolts yourself, and outscore the hunters
  win: you.hits >= 2 and clan > hunters
  score: clan - hunters
  stars:
    Land 10 bolts between you: clan.hits >= 10
    Win by 15: clan - hunters >= 15

orders:
  gather: {about: Fetch loot and bring it home.}
  attack:
    about: Strike every rival in reach.
    groups: {fury: {formula: ally.hits, members: {ally: 0.5}}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: {you: 3, ally: 3}}}
