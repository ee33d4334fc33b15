# Crossbows. Shooting at a rival is one more action, and the archers learn when it is worth a step.
title: Shootout
about: Two archers learn to stun two unarmed runners, to get ahead of them.

crossbows: {range: 40, stun: 3, reload: 5}   # metres, seconds, seconds; `true` gives the usual ones

ogres:
  archer: {count: 2, colour: red}
  runner: {count: 2, colour: yellow, crossbow: false}

groups:
  archers: {combine: sum, members: [archer]}
  runners: {combine: sum, members: [runner]}
  feud:
    combine: greater
    ratio: 1.2
    members: {archers: 1, runners: 0}   # at affiliation 0, the runners care nothing for the archers' wish
