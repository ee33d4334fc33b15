title: A heavy sack
about: Loot counts only once it is home.
briefing: >-
  The clan has pitched camp. Loot now goes in your sack, and counts only when you bring it home. A full sack
  slows you, and so does mud. The nuggets beyond the bridge are worth three gems each.

field: {seed: 2}
map: |
  ##^^^^^^^...^^^^^^^###
  #^^^...,,,,....ggg.^^#
  ^^....,,,,,,..ggggg.^^
  ^.AA..,,,,,,,.ggggg..^
  ^.AA...,,,,,,..ggg.#.^
  ^.AA....,,,,......###^
  ^........~~~..##...#.^
  ^^......~~~~~.##..cc.^
  ~~^......===......cc^^
  ~~~^^...~~~~~^^....^^#
  ~~~~~~~~~~~~~~^^^^^^##

pickups:
  kinds:
    gem: {count: 5, in: [g]}
    nugget: {count: 1, worth: 3, in: [c]}

camps: {you: {zone: A}}
episode: {seconds: 100}

ogres:
  you: {colour: blue, control: player}

goal:
  text: Bring home 10
  win: you >= 10
  score: you
  stars:
    Bring home 12: you >= 12
    Bring home 15: you >= 15
