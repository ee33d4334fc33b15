title: First gems
about: Walk, and pick things up.
briefing: The clan's purse is empty. Walk over gems to take them, and get twelve before the light goes.

map: |
  ##^^^^^^..~~..^^^^##
  #^^^.gggg.~~.ggg.^^#
  ^^..ggggg.==.gggg.^^
  ^..gggggg.~~.ggggg.^
  ^.SS.ggg#.~~~.ggg..^
  ^.SS.gg##..~~.gggg.^
  ^^..ggggg..==.gggg^^
  #^^..gggg..~~.gg.^^#
  ##^^^^....~~~.^^^^##

pickups:
  kinds:
    gem: {count: 8, in: [g]}

episode: {seconds: 60}

ogres:
  you: {colour: blue, control: player, start: S}

goal:
  text: Take 12 gems
  win: you >= 12
  ends: you >= 12
  stars:
    Finish within 45 seconds: seconds <= 45
    Finish within 30 seconds: seconds <= 30
