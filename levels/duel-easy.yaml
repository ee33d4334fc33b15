# Difficulty is a relation, not a handicap: these ogres are as quick as any, and their par is low.
title: You against three, easy
about: The horde keeps close, and strolls. Keep moving and you will beat it.

episode: {seconds: 90}
pickups: {count: 8}

ogres:
  grunt: {count: 3, colour: red, traits: {roaming: 1}}   # so that they don't wait beside gems
  you: {colour: blue, control: player}

groups:
  horde: {combine: sum, members: [grunt]}
  match: {formula: abs(horde - (0.7 * you + 0.3 * 8 * progress)) <= 2}   # par is 8
  decider: {formula: abs(horde - you) >= 1}   # it won't settle for a draw

goal:
  text: Take more gems than the horde
  win: you > horde
  score: you
  stars:
    Take 12 gems: you >= 12
    Take 14 gems: you >= 14
