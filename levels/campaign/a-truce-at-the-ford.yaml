title: A truce at the ford
about: Arrange two clans so that they stop fighting.
briefing: >-
  Two clans spend the winter robbing each other, and both go hungry. You sit in council. Change what they
  want until they learn to keep the peace, and the small clan eats as well as the large.

field: {palette: winter, seed: 9}
map: |
  #^^^^^..~~~^^^^..^^^^^##
  ^^^...gg.~~~.gg.....^^^#
  ^^...gggg.~~.ggg..#...^^
  ^.AA..ggg.==..gg.###...^
  ..AA.#....~~~.gg..#....^
  ..AA.##.gg.,,.gg........
  ........gg.,,.gg.##.BB..
  ^....#..gg.~~~....#.BB..
  ^...###.gg..==.ggg..BB.^
  ^^...#..ggg.~~.gggg...^^
  #^^^.....gg.~~~.gg...^^^
  ##^^^^^..^^^^~~~..^^^^^#

pickups:
  kinds:
    gem: {count: 10, in: [g]}

camps:
  uplanders: {zone: A}
  fordmen: {zone: B}

clubs: true
episode: {seconds: 120}

ogres:
  uplander: {count: 4, colour: red}
  fordman: {count: 2, colour: purple}

groups:
  uplanders: {combine: sum, members: [uplander]}
  fordmen: {combine: sum, members: [fordman]}
  valley: {combine: contest, members: [uplanders, fordmen]}

command:
  What do the clans want?:
    To beat each other: {about: Only the lead counts.}
    Their own hoards:
      about: Each minds its own total, however it comes by it.
      groups: {valley: {combine: none, members: [uplanders, fordmen]}}
    One store:
      about: Only the two hoards together count.
      groups: {valley: {combine: sum, members: [uplanders, fordmen]}}
  What does the law say?:
    Nothing: {about: Anything goes.}
    No blows:
      about: Every blow is held against them all.
      groups: {law: {formula: -(uplanders.hits + fordmen.hits)}}
    Equal hoards:
      about: The clan that is ahead must let the other catch up.
      groups: {law: {combine: balance, members: [uplanders, fordmen]}}

goal:
  text: Store 70, with the hoards within 12 and at most 3 blows
  win: valley >= 70 and abs(uplanders - fordmen) <= 12 and valley.hits <= 3
  score: valley
  stars:
    Not one blow: valley.hits == 0
    Store 100: valley >= 100

learning: {steps: 1500000}
