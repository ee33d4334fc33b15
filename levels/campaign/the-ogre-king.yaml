title: The Ogre King
about: Everything that you have learned, against a king.
briefing: >-
  The king sits on the clan's old home, behind a moat, with crossbows on the walls. His gardens are rich,
  the standing stones pay whoever holds them, and his treasury can be robbed. Outdo him, and the home is
  yours.

field: {seed: 14}
map: |
  ###^^....gg....~~############
  #^^.....gggg...~~#rrr.....^^#
  ^^..##...gg....~~#rrr..##..^#
  ^..###.........====....##...#
  ...............~~#..........#
  .AA...,,..#.#..~~#..........#
  .AA..,,,...H...~~#..#....KKK#
  .AA...,...HHH..====......KKK#
  .AA..,,,...H...~~#..#....KKK#
  .AA...,,..#.#..~~#..........#
  ...............~~#..........#
  ^..###.........====....##...#
  ^^..##...gg....~~#rrr..##..^#
  #^^.....gggg...~~#rrr.....^^#
  ###^^....gg....~~############

holds: {H: 0.2}

pickups:
  kinds:
    gem: {count: 5, in: [g]}
    ruby: {count: 3, in: [r]}

camps:
  clan: {zone: A}
  court: {zone: K}

clubs: true
crossbows: {range: 22, reload: 10}
episode: {seconds: 180}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {count: 3, colour: cyan, crossbow: false, skill: 5}
  king: {colour: purple, size: 2, carry: 10, crossbow: false, skill: 5}
  archer: {count: 3, colour: red, club: false, skill: 5}

groups:
  clan: {combine: sum, members: [you, ally]}
  court: {combine: sum, members: [king, archer]}
  war: {combine: contest, members: [clan, court]}

goal:
  text: End with more than the king's court
  win: clan > court
  score: clan - court
  stars:
    See the king struck 4 times: king.hurt >= 4
    Win by 20: clan - court >= 20

orders:
  gather: {about: Fetch loot and bring it home.}
  raid:
    about: Take what the rivals have.
    groups: {greed: {formula: ally.stolen, members: {ally: 0.5}}}
  hold:
    about: Take the high ground and keep it.
    groups: {watch: {formula: ally.held, members: {ally: 0.2}}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: {you: 3, ally: 3}}}
