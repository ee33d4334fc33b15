# `greater` asks that its first member score at least `ratio` times its second. `less` asks the opposite.
title: The boss
about: Three minions take care never to outshine their boss.

ogres:
  boss: {colour: purple}
  minion: {count: 3, colour: yellow}   # under `greater` and `less`, a name means its total

groups:
  pecking-order: {combine: greater, ratio: 1.5, members: [boss, minion]}
