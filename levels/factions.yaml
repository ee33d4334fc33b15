# A balance takes any number of sides, of any sizes.
title: Four factions
about: Four factions of different sizes keep one another level.

ogres:
  hermit: {colour: white}
  twin: {count: 2, colour: yellow}
  raider: {count: 3, colour: red}
  tidesman: {count: 2, colour: blue}

groups:
  twins: {combine: sum, members: [twin]}
  raiders: {combine: sum, members: [raider]}
  tidesmen: {combine: sum, members: [tidesman]}
  realm: {combine: balance, members: [hermit, twins, raiders, tidesmen]}
