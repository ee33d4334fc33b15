# Groups can hold groups. Two teams share their pickups, and the match keeps the teams level.
title: Three against three
about: Two teams of three learn to keep the match level.

ogres:
  red: {count: 3, colour: red}   # `count` makes three ogres, each a member of its own
  blue: {count: 3, colour: blue}

groups:
  reds: {combine: sum, members: [red]}
  blues: {combine: sum, members: [blue]}
  match: {combine: balance, members: [reds, blues]}
