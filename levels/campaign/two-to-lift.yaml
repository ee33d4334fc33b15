title: Two to lift
about: A friend, and chests too heavy for one.
briefing: >-
  A cousin has joined you, and these islands are strewn with chests that take two to lift. Nobody scripts
  your cousin, who has learned what helps the clan. Meet at a chest, then take your share home.

field: {seed: 3, hills: 3}
map: |
  ~~~~~~~~~~~~~~~~~~~~~~
  ~~^^cc.~~~~~~~~.cc^^~~
  ~~^.cc..==...==.cc.^~~
  ~~~.#..~~..#..~~...~~~
  ~~~~=~~~.......~~=~~~~
  ~~~~=~~...AAA...~=~~~~
  ~~~...==..AAA..=...~~~
  ~~^.cc~~.......~.cc^~~
  ~~^.cc.~~.^.^.~~.cc^~~
  ~~~^#..~~~~=~~~~.#^~~~
  ~~~~~~~~~.ccc.~~~~~~~~
  ~~~~~~~~~^.#.^~~~~~~~~
  ~~~~~~~~~~~~~~~~~~~~~~

pickups:
  spacing: 20
  kinds:
    chest: {count: 4, worth: 6, needs: 2, in: [c]}

camps: {clan: {zone: A}}
episode: {seconds: 100}

ogres:
  you: {colour: blue, control: player}
  ally: {colour: cyan, skill: 5}

groups:
  clan: {combine: sum, members: [you, ally]}

goal:
  text: Bring home 24 between you
  win: clan >= 24
  score: clan
  stars:
    Bring home 36: clan >= 36
    Bring home 48: clan >= 48
