title: The two wells
about: Arrange a caravan, so that everyone has the right job.
briefing: >-
  The caravan needs salt to sell, and water to cross the desert. Water comes only while someone stands at a
  well, and it earns next to nothing. You have quick runners and slow elders. Decide what each is there for.

field: {palette: desert, seed: 12}
map: |
  ####..^^^..#####....####
  ##...^~~^...###...gg..##
  #....^~HH....#...gggg..#
  .......HH.......ggggg...
  .KK.........,,...gggg.#.
  .KK...##...,,,,..gggg###
  .KK..####...,,..ggggg.#.
  ......##.........gggg...
  #........WW^..#...gg...#
  ##......^WW~^###......##
  ####....^^~~^#####..####

holds: {H: 0.01, W: 0.01}

pickups:
  kinds:
    salt: {count: 10, in: [g]}

camps: {caravan: {zone: K}}
episode: {seconds: 120}

ogres:
  runner: {count: 2, colour: orange, speed: 1.4}
  elder: {count: 2, colour: purple, speed: 0.6, size: 1.2, carry: 3}

groups:
  caravan: {combine: sum, members: [runner, elder]}

command:
  What are the runners for?:
    Salt: {about: They want what the caravan wants.}
    Water:
      about: Every second at a well is to their credit.
      groups: {errand: {formula: runner.held, members: {runner: 0.1}}}
    Keeping in step:
      about: They bring home no more than the elders do.
      groups: {errand: {formula: runner <= elder}}
  What are the elders for?:
    Salt: {about: They want what the caravan wants.}
    Water:
      about: Every second at a well is to their credit.
      groups: {duty: {formula: elder.held, members: {elder: 0.1}}}
    Resting:
      about: Carrying salt is held against them.
      groups: {duty: {formula: -elder}}

goal:
  text: Bring home 20 salt, and draw water for 150 seconds
  win: caravan >= 20 and caravan.held >= 150
  score: caravan
  stars:
    Bring home 30: caravan >= 30
    Draw water for 190 seconds: caravan.held >= 190

learning: {steps: 1500000}
