# Difficulty is a relation, not a handicap: these ogres are as quick as any, and settle for less than you.
title: You against three, easy
about: The horde is content with two pickups to your three.

episode: {seconds: 60}

ogres:
  grunt: {count: 3, colour: red}
  you: {colour: blue, control: player}

groups:
  horde: {combine: sum, members: [grunt]}
  match: {combine: less, ratio: 0.67, members: [horde, you]}   # horde <= 0.67 x you
