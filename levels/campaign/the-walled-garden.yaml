title: The walled garden
about: "Your first order: raid."
briefing: >-
  The gardeners have walled in nearly every gem, and their hoard grows fast. Stand in a rival's camp to rob
  it. Order your clan to raid, and it will want what the gardeners have, and work out how to get it.

field: {palette: autumn, seed: 5}
map: |
  ^^^^^...^^^^############
  ^^......^^..#......ggg.#
  ^...........#......gggg#
  ^.....##....#..........#
  ..AA...#......BB...~~.g#
  ..AA..........BB...~~.g#
  ..AA..........BB......g#
  ^.....,,,...#..........#
  ^....,,~~,..#......gggg#
  ^^....~~~~^.#......ggg.#
  ^^^^.~~~~~~^############

pickups:
  kinds:
    gem: {count: 6, in: [g]}

camps:
  clan: {zone: A}
  gardeners: {zone: B}

episode: {seconds: 120}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {count: 3, colour: cyan, skill: 5}
  gardener: {count: 2, colour: yellow, control: nearest}

groups:
  clan: {combine: sum, members: [you, ally]}
  gardeners: {combine: sum, members: [gardener]}

goal:
  text: Steal 3 yourself, and end with more than the gardeners
  win: you.stolen >= 3 and clan > gardeners
  score: clan - gardeners
  stars:
    Steal 35: clan.stolen >= 35
    Win by 25: clan - gardeners >= 25

orders:
  gather: {about: Fetch loot and bring it home.}
  raid:
    about: Take what the rivals have.
    groups: {greed: {formula: ally.stolen}}
