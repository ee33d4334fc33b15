# Traits pay an ogre for things besides pickups. All five share one set of skills.
title: Five characters
about: One dawdles, one tags along, one keeps to itself and one keeps to the hills.

ogres:
  plain: {colour: white}
  dawdler: {colour: yellow, traits: {lazy: 1}}
  friend: {colour: pink, traits: {sociable: 1}}
  hermit: {colour: blue, traits: {shy: 1}}
  climber: {colour: red, traits: {high_ground: 1}}   # a negative weight is a dislike
