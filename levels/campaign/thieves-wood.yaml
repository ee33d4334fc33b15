title: Thieves' wood
about: "A new order: protect me."
briefing: >-
  You have the only big sack, and the road runs through a wood full of thieves. Your guards would rather
  pick gems. Order them to protect you, and don't outrun them.

field: {palette: autumn, seed: 7}
map: |
  ###^^^^^^^^^^^^^^^^^^^^###
  #^^^^^^^^^^TTT^^^^^^^^..g#
  ^^...^^^^^^TTT^^^^^^..gggg
  ^.AA...^^^^^.^^^^^...ggggg
  ..AA......^^.^^......ggggg
  ..AA..#............#..gggg
  ^....###...,,,....###..ggg
  ^^....#...^^^^^....#..gggg
  ~^^......^^^^^^^^.....ggg^
  ~~~^^^^^^^^^~~~^^^^^^...^#
  ~~~~~~^^^~~~~~~~~^^^^^^^##

pickups:
  kinds:
    gem: {count: 10, in: [g]}

camps:
  clan: {zone: A, raids: false}
  thieves: {zone: T, raids: false}

clubs: {stun: 1.5, safe: 6}
crossbows: {range: 20, stun: 6, reload: 4}
episode: {seconds: 150}

ogres:
  you: {colour: blue, control: player, size: 1.25, carry: 10, club: false, crossbow: false}
  ally: {count: 2, colour: cyan, carry: 3, club: false}   # with no `skill`, they learn this road first
  thief: {count: 2, colour: red, carry: 3, crossbow: false, skill: 4}

groups:
  clan: {combine: sum, members: {you: 1, ally: 0}}   # left alone, a guard cares only for its own sack
  thieves: {combine: sum, members: [thief]}
  greed: {formula: thief.stolen}

goal:
  text: Bring home 10 yourself
  win: you >= 10
  score: you
  stars:
    Bring home 18 yourself: you >= 18
    Be hit at most three times: you.hurt <= 3

learning: {steps: 3000000}

orders:
  gather: {about: Fetch loot and bring it home.}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: {you: 3, ally: 3}}}
