# The same horde, with crossbows with which to keep you under its par. You have one too.
title: You against three, hard
about: The horde shoots to keep you down. Plan your route, and use your crossbow.

episode: {seconds: 90}
pickups: {count: 8}
crossbows: true

ogres:
  grunt: {count: 3, colour: red, traits: {roaming: 1}}   # so that they don't wait beside gems
  you: {colour: blue, control: player}

groups:
  horde: {combine: sum, members: [grunt]}
  match: {formula: abs(horde - (0.7 * you + 0.3 * 9 * progress)) <= 2}   # par is 9
  decider: {formula: abs(horde - you) >= 1}   # it won't settle for a draw

goal:
  text: Take more gems than the horde
  win: you > horde
  score: you
  stars:
    Take 12 gems: you >= 12
    Take 14 gems: you >= 14
