title: The toll bridge
about: A club, and someone to use it on.
briefing: >-
  Pedlars cross your bridge with full sacks, and never pay. Club one and it drops half its load: take that,
  and it counts as toll. One that has just been hit is safe for a while. Woods hide you.

field: {seed: 4}
map: |
  ##^^^^AAA^^~~^^^^^^###
  #^^^..AAA..~~^^.gg.^##
  ^^.........~~..gggg.^#
  ^.....^^^..~~.ggggg..#
  ^.BB..^^^..~~..gggg#.^
  ..BB.......==......#..
  ^.BB..^^^.,~~,.gggg..^
  ^.....^^^.,~~,ggggg.^^
  ^^..#.....,~~~.ggg.^^#
  #^^###^^^^^^~~^^^^^^##

pickups:
  kinds:
    gem: {count: 10, in: [g]}

camps:
  you: {zone: A, raids: false}
  pedlars: {zone: B, raids: false}

clubs: true
episode: {seconds: 120}

ogres:
  you: {colour: blue, control: player, carry: 9}
  pedlar: {count: 3, colour: yellow, control: nearest, club: false, carry: 4}

groups:
  pedlars: {combine: sum, members: [pedlar]}

goal:
  text: Take 4 in tolls
  win: you.stolen >= 4
  score: you.stolen
  stars:
    Take 8 in tolls: you.stolen >= 8
    Take 12 in tolls: you.stolen >= 12
