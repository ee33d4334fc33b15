title: The last orchard
about: Give no orders in the field. Arrange the village, and watch it learn.
briefing: >-
  Two families are eating the orchard bare, and a patch that is stripped never grows back. You can't pick
  for them. Decide what they care about, and they will learn the rest.

field: {palette: autumn, seed: 6}
map: |
  ##^^^^^....^^^^....^^^^#
  #^^..bbb...~~~...bbb..^^
  ^^..bbbbb.~~~~~.bbbbb..^
  ^...bbbbb..~~~..bbbbb...
  .....bbb....~....bbb..#.
  .#......EE..=..WW....###
  ###.....EE..=..WW.....#.
  .#...bbb....~....bbb....
  ....bbbbb..,~,..bbbbb..^
  ^...bbbbb.,,~,,.bbbbb.^^
  ^^...bbb...~~~...bbb.^^#
  #^^^^....^~~~~~^...^^^##

pickups:
  kinds:
    berry: {count: 24, regrows: true, in: [b]}

episode: {seconds: 120}

ogres:
  elder: {count: 4, colour: orange, start: E}
  youth: {count: 4, colour: purple, start: W, speed: 1.3}

groups:
  elders: {combine: none, members: [elder]}
  youths: {combine: none, members: [youth]}
  village: {combine: none, members: [elders, youths]}

command:
  Whom does a picker pick for?:
    Itself: {about: What it picks is its own.}
    Its family:
      about: Each family has one basket.
      groups:
        elders: {combine: sum, members: [elder]}
        youths: {combine: sum, members: [youth]}
  What are the families to each other?:
    Strangers: {about: Neither cares how the other does.}
    Rivals:
      about: Each wants more than the other.
      groups: {village: {combine: contest, members: [elders, youths]}}
    One village:
      about: All the harvest goes into one barn.
      groups: {village: {combine: sum, members: [elders, youths]}}
  Should the shares be fair?:
    Never mind: {about: The quick get more.}
    Keep them level:
      about: A family that is ahead leaves some for the other.
      groups: {fairness: {combine: balance, members: [elders, youths]}}

goal:
  text: Save the orchard, and harvest 50 berries
  win: village >= 50
  score: village
  stars:
    Harvest 90: village >= 90
    Keep the families within 3: abs(elders - youths) <= 3

learning: {steps: 2000000}
