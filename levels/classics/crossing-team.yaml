# crossing-2, with the two ogres in a `sum` group: each is also paid for the other's arrival.
# The one in front learns to wait while the other tries the barrier again, and both always arrive.
kind: crossing
title: Crossing together
about: The slippery stones again, but as a team. The ogre in front learns to wait.

barriers:
  - {stone: 0, move: up, passes: 0.5}
  - {stone: 2, move: up, passes: 0.5}

ogres:
  left: {start: 0, goal: 7, colour: red}
  right: {start: 2, goal: 7, colour: blue}

groups:
  # Of a step's equilibria, Nash learners in a team expect the one that is best for the two together.
  team: {combine: sum, members: [left, right]}
