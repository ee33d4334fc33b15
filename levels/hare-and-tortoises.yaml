# `speed` multiplies how quickly an ogre finishes each action.
title: The hare and the tortoises
about: One quick ogre learns to wait for two slow ones.

episode: {seconds: 50}

ogres:
  hare: {colour: orange, speed: 2}
  tortoise: {count: 2, colour: blue, speed: 0.6}

groups:
  tortoises: {combine: sum, members: [tortoise]}
  race: {combine: balance, members: [hare, tortoises]}
