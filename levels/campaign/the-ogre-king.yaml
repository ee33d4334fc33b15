title: The Ogre King
about: Everything that you have learned, against a king.
briefing: >-
  The king sits on the clan's old home, behind a moat, with crossbows on the walls. His gardens are rich,
  the standing stones pay whoever holds them, and his treasury can be robbed. Outdo him, and the home is
  yours.

field: {seed: 14}
map: |
  ###^^....gg....~~############
  #^^.....gggg...~~#...ggg....#
  ^^..##...gg....~~#..ggggg.#.#
  ^..###.........====..ggg....#
  ...............~~#.....##...#
  .AA...,,..#.#..~~#..........#
  .AA..,,,...H...~~#..#..KKK.c#
  .AA...,...HHH..====....KKK.c#
  .AA..,,,...H...~~#..#..KKK.c#
  .AA...,,..#.#..~~#..........#
  ...............~~#.....##...#
  ^..###.........====..ggg....#
  ^^..##...gg....~~#..ggggg.#.#
  #^^.....gggg...~~#...ggg....#
  ###^^....gg....~~############

holds: {H: 0.3}

pickups:
  kinds:
    gem: {count: 10, in: [g]}
    chest: {count: 1, worth: 6, needs: 2, in: [c]}

camps:
  clan: {zone: A}
  court: {zone: K}

clubs: true
crossbows: {range: 22, reload: 10}
episode: {seconds: 180}

ogres:
  you: {colour: blue, control: player, size: 1.25}
  ally: {count: 3, colour: cyan, crossbow: false}
  king: {colour: purple, size: 2, carry: 10, crossbow: false}
  archer: {count: 2, colour: red, club: false}

groups:
  clan: {combine: sum, members: [you, ally]}
  court: {combine: sum, members: [king, archer]}
  war: {combine: contest, members: [clan, court]}

goal:
  text: End with more than the king's court
  win: clan > court
  score: clan - court
  stars:
    Strike the king 4 times: king.hurt >= 4
    Win by 20: clan - court >= 20

orders:
  gather: {about: Fetch loot and bring it home.}
  raid:
    about: Take what the rivals have.
    groups: {greed: {formula: ally.stolen}}
  hold:
    about: Take the high ground and keep it.
    groups: {watch: {formula: ally.held}}
  protect me:
    about: Keep blows off me.
    groups: {duty: {formula: -you.hurt, members: [you, ally]}}
