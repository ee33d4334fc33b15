# An ogre may be in several groups. Its pickups count for each of them, and once for any group above.
title: The double agent
about: One ogre scores for both guilds, each of which has a rival to match.

ogres:
  agent: {colour: purple}
  smith: {colour: red}
  fisher: {colour: blue}
  bandit: {colour: yellow}
  pirate: {count: 2, colour: white}

groups:
  smiths: {combine: sum, members: [smith, agent]}
  fishers: {combine: sum, members: [fisher, agent]}
  pirates: {combine: sum, members: [pirate]}
  land: {combine: balance, members: [smiths, bandit]}
  sea: {combine: balance, members: [fishers, pirates]}
