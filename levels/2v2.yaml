# Groups can hold groups. Two teams share their pickups, and the match keeps the teams level.
title: Two against two
about: Two teams of two learn to keep the match level.

ogres:
  red: {count: 2, colour: red}   # `count` makes two ogres, each a member of its own
  blue: {count: 2, colour: blue}

groups:
  reds: {combine: sum, members: [red]}
  blues: {combine: sum, members: [blue]}
  match: {combine: balance, members: [reds, blues]}
