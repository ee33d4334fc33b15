# How often each learner ends in an equilibrium, beside the shares that Hu and Wellman published (2003).
#   ogrefield sweep crossing            50 runs of each, as they did
#   ogrefield sweep crossing --quick    5 runs of each
title: Nash Q-learning on the grid games
about: >-
  `equilibrium` is the share of runs that end in one. The published shares depend on the order in which
  equilibria are found, and with 50 runs each carries up to 14 points of noise.

seeds: 50
quick: 5
tests: 5

studies:
  game-1:
    title: Game 1, crossed paths
    levels: [crossing-1]
    set: {learning.alpha_power: 1}   # as published
    vary:
      learner:
        q-learning (published 0.20): &plain {ogres.left.control: q-learning, ogres.right.control: q-learning}
        first-nash (published 1.00): &first {}
        second-nash (published 1.00): &second {ogres.left.control: second-nash, ogres.right.control: second-nash}
        best-nash (published 1.00): &best {ogres.left.control: best-nash, ogres.right.control: best-nash}

  game-2:
    title: Game 2, the slippery stones
    levels: [crossing-2]
    vary:
      learner:
        q-learning (published 0.50): *plain
        first-nash (published 0.68): *first
        second-nash (published 0.90): *second
        best-nash (published 0.42): *best

  team:
    title: Game 2 as a team
    about: "`both arrive` is the share of runs in which each ogre reaches the goal at least 99% of the time."
    levels: [crossing-team]
    vary:
      learner: {q-learning: *plain, first-nash: *first, second-nash: *second, best-nash: *best}
