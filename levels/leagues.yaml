# Three levels of groups. Whatever a group's own relation, it passes its total up to the next.
title: Two leagues
about: Teams keep level within each league, and the leagues keep level with each other.

ogres:
  ember: {count: 2, colour: red}
  spark: {colour: yellow}
  wave: {count: 2, colour: blue}
  mist: {count: 2, colour: white}

groups:
  embers: {combine: sum, members: [ember]}
  waves: {combine: sum, members: [wave]}
  mists: {combine: sum, members: [mist]}
  fire: {combine: balance, members: [embers, spark]}
  water: {combine: balance, members: [waves, mists]}
  world: {combine: balance, members: [fire, water]}
