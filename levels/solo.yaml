# The smallest level there is: one ogre that learns to forage. Everything left out has a default.
title: A lone forager
about: One ogre learns the shortest way round the pickups.

ogres:
  forager: {colour: orange}
