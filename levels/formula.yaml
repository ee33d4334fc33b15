# A group can have its own combining function. The ogres try to keep the formula's value high.
title: Two for one
about: A formula asks red for exactly twice what blue collects.

ogres:
  red: {count: 2, colour: red}   # in a formula, a name means its total
  blue: {count: 2, colour: blue}

groups:
  deal:
    formula: -abs(red - 2 * blue)   # the members are the names in it
