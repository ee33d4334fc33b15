# Two groups over the same members make a band.
title: Ahead, but not too far
about: Red stays between one and a half and two times blue.

ogres:
  red: {count: 3, colour: red}
  blue: {colour: blue}

groups:
  floor: {combine: greater, ratio: 1.5, members: [red, blue]}
  ceiling: {combine: less, ratio: 2, members: [red, blue]}
