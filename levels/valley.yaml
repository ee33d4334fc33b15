# A map, camps and clubs. Loot scores only once it is carried home, and a rival may spill it or steal it.
title: Valley
about: Two clans gather on both banks of a river, fight at its bridges and raid each other's camps.

# . grass   # rock   ~ water   = bridge   , mud   ^ wood   A letter is grass, in the zone of that name.
map: |
  ##^^^^...ggg.~~.gggg....^^^^##
  #^^^^...gggg.~~.ggggg.....^^^#
  ^^^......ggc.~~..ggg.......^^^
  ^^.......gg..==..c...##.....^^
  ......##.....~~,,....###......
  .....###...c.,~~,.............
  .............,~~..ggg.........
  ^...AA........~~.gggg.^^.....^
  ^^..AA..^.gg..~~.cgg..^.....^^
  ^^..AA..^.ggg.==.gg.....BB..^^
  ^^..AA.....gg.==.ggg.^..BB..^^
  ^^.....^..ggc.~~..gg.^..BB..^^
  ^.....^^.gggg.~~........BB...^
  .........ggg..~~,.............
  .............,~~,.c...###.....
  ......###....,,~~.....##......
  ^^.....##...c..==..gg.......^^
  ^^^.......ggg..~~.cgg......^^^
  #^^^.....ggggg.~~.gggg...^^^^#
  ##^^^^....gggg.~~.ggg...^^^^##

pickups:
  kinds:
    gem: {count: 8, in: [g]}
    chest: {count: 2, worth: 5, needs: 2, in: [c]}   # it takes two of one clan to lift

camps:
  reds: {zone: A}
  blues: {zone: B}

clubs: true
episode: {seconds: 180}

ogres:
  red: {count: 3, colour: red}
  blue: {count: 3, colour: blue}

groups:
  reds: {combine: sum, members: [red]}
  blues: {combine: sum, members: [blue]}
  war: {combine: contest, members: [reds, blues]}   # make it `sum`, and they have no reason to fight
