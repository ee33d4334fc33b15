title: Three fires
about: Two rivals, who also rob each other.
briefing: >-
  Three clans camp round one lake, with chests on its island. You must beat both of the others, and a raid
  takes from one while it gives to you. Watch who leads.

field: {seed: 11, palette: desert}
map: |
  #####^^^^^^.BBB.^^^^^^#####
  ###^^^..oo..BBB..oo..^^^###
  ##^^...oooo.....oooo...^^##
  #^^.....oo...,...oo.....^^#
  ^^...##.....~=~.....##...^^
  ^...###...~~~=~~~...###...^
  ^.gg.#...~~.ccc.~~...#.gg.^
  ^gggg....~~cc#cc~~....gggg^
  ^.gg.....==.ccc.==.....gg.^
  ^......,.~~~...~~~.,......^
  ^^.AAA....~~~~~~~....CCC.^^
  #^.AAA..^...ggg...^..CCC.^#
  ##^....^^^.ggggg.^^^....^##
  ####^^^^^^^^ggg^^^^^^^^####

pickups:
  kinds:
    gem: {count: 5, in: [g]}
    opal: {count: 3, in: [o]}
    chest: {count: 2, worth: 5, needs: 2, in: [c]}

camps:
  clan: {zone: B}
  embers: {zone: A}
  ashes: {zone: C}

clubs: true
episode: {seconds: 150}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {colour: cyan, skill: 5}
  ember: {count: 2, colour: red, skill: 2}
  ash: {count: 2, colour: purple, skill: 2}

groups:
  clan: {combine: sum, members: [you, ally]}
  embers: {combine: sum, members: [ember]}
  ashes: {combine: sum, members: [ash]}
  war: {combine: contest, members: [clan, embers, ashes]}

goal:
  text: End with more than either rival
  win: clan > max(embers, ashes)
  score: clan - max(embers, ashes)
  stars:
    Bring home 30 yourself: you >= 30
    Win by 12: clan - max(embers, ashes) >= 12

orders:
  gather: {about: Fetch loot and bring it home.}
  raid:
    about: Take what the rivals have.
    groups: {greed: {formula: ally.stolen, members: {ally: 0.5}}}
  attack:
    about: Strike every rival in reach.
    groups: {fury: {formula: ally.hits, members: {ally: 0.5}}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: {you: 3, ally: 3}}}
