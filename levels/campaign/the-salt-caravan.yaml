title: The salt caravan
about: Arrange a household, so that its master gets through.
briefing: >-
  The merchant is slow, unarmed and very rich, and bandits watch the salt road. His guards are paid to look
  after themselves. Draw up new terms, and see whether he gets home.

field: {palette: desert, seed: 12}
map: |
  ####..TT..######...^^.####
  ##....TT....###...^~~^..##
  #...........##....^~~~^gg#
  .KK...##...........^^.gggg
  .KK..####..,,,..#.....gggg
  .KK...##..,,,,,###....gggg
  ...........,,,..#..##..ggg
  #...^^.............###.gg#
  ##.^~~^...####......#...##
  ###~~~~^.######........###

pickups:
  kinds:
    salt: {count: 10, in: [g]}

camps:
  caravan: {zone: K, raids: false}
  bandits: {zone: T, raids: false}

clubs: {spill: 0.5, stun: 4, safe: 5}
episode: {seconds: 180}

ogres:
  merchant: {colour: purple, size: 1.7, speed: 0.85, carry: 10, club: false}
  guard: {count: 3, colour: blue, carry: 3}
  bandit: {count: 2, colour: red, carry: 3, skill: 5}

groups:
  caravan: {combine: sum, members: [merchant, guard]}
  bandits: {combine: sum, members: [bandit]}
  greed: {formula: bandit.stolen}

command:
  What are the guards paid for?:
    The salt they carry:
    The blows they strike:
      groups: {terms: {formula: guard.hits}}
    Their own skins:
      groups: {terms: {formula: -guard.hurt}}
    The merchant's skin:
      groups: {terms: {formula: -merchant.hurt, members: [merchant, guard]}}
  What are the bandits to the caravan?:
    A nuisance: {about: Only its own takings count.}
    Enemies:
      about: What the bandits lose is as good as a gain.
      groups: {feud: {combine: contest, members: {caravan: 1, bandits: 0}}}

goal:
  text: Bring home 20, with the merchant hit at most 3 times
  win: caravan >= 20 and merchant.hurt <= 3
  score: caravan
  stars:
    Bring home 35: caravan >= 35
    The merchant is hit at most once: merchant.hurt <= 1

learning: {steps: 3000000}
