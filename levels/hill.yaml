# King of the hill. A hold pays a team while nobody else stands in it, and a stunned ogre doesn't count.
title: Hill
about: Two clans fight for a ring of crags that pays whoever stands in it alone.

field: {palette: winter}
map: |
  ^^^^...gg....gg...^^^^
  ^^....gggg..gggg....^^
  ^......gg....gg......^
  .........#..#.........
  ...,,...##..##...,,...
  AA.,,,....HH....,,,.BB
  AA.......HHHH.......BB
  AA.,,,....HH....,,,.BB
  ...,,...##..##...,,...
  .........#..#.........
  ^......gg....gg......^
  ^^....gggg..gggg....^^
  ^^^^...gg....gg...^^^^

holds: {H: 0.5}   # points a second, shared by those who stand there

pickups:
  kinds:
    gem: {count: 4, in: [g]}

camps:
  reds: {zone: A, raids: false}
  blues: {zone: B, raids: false}

clubs: {stun: 4, safe: 6}   # longer on the ground, and sooner at risk again, than is usual
episode: {seconds: 120}

ogres:
  red: {count: 3, colour: red}
  blue: {count: 3, colour: blue}

groups:
  reds: {combine: sum, members: [red]}
  blues: {combine: sum, members: [blue]}
  war: {combine: contest, members: [reds, blues]}
