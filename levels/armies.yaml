# Crowds need no other settings. The field and its pickups grow to suit: four pickups for each ogre.
title: Two hundred against one hundred
about: Two armies of very different size end within a pickup of each other.

ogres:
  legionary: {count: 200, colour: red}
  raider: {count: 100, colour: blue}

groups:
  legion: {combine: sum, members: [legionary]}
  raiders: {combine: sum, members: [raider]}
  war: {combine: balance, members: [legion, raiders]}
