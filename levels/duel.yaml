# The horde aims between your score and a par that grows with time, so it stays close, and loses only if
# you beat par. While the ogres train, scripts of varied skill stand in for you.
title: You against three
about: An even match. The horde keeps close, and you win by beating its par.

episode: {seconds: 90}
pickups: {count: 8}

ogres:
  grunt: {count: 3, colour: red, traits: {roaming: 1}}   # so that they don't wait beside gems
  you: {colour: blue, control: player}

groups:
  horde: {combine: sum, members: [grunt]}
  match: {formula: abs(horde - (0.7 * you + 0.3 * 12 * progress)) <= 2}   # par is 12
  decider: {formula: abs(horde - you) >= 1}   # it won't settle for a draw

goal:
  text: Take more gems than the horde
  win: you > horde
  score: you
  stars:
    Take 14 gems: you >= 14
    Take 16 gems: you >= 16
