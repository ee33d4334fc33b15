# yaml-language-server: $schema=ogrefield.schema.json
# The line above gives completion and help in editors that have a YAML language server.
title: My level
about: Two rivals learn to stay neck and neck.

# Who is on the field. Besides `count` and `colour`, an entry may have:
#   speed: 1.5           how quickly it moves
#   control: nearest     a script in place of learning, or `player` for you
#   traits: {lazy: 1}    its character; also sociable, shy, high_ground and roaming
ogres:
  red: {count: 1, colour: red}
  blue: {count: 1, colour: blue}

# How their scores should relate. A group's members are ogres or other groups.
#   combine: sum         a team; or `average`
#   combine: balance     equal scores; or `range`
#   combine: greater     the first member scores at least `ratio` times the second; or `less`
#   formula: -abs(red - 2 * blue)    in place of `combine`: your own arithmetic, to be kept high
groups:
  match:
    combine: balance
    members: [red, blue]   # a map in braces also says how much each cares: {NAME: 3}

# The rest has defaults. Take the # off a line to change it.
# field: {size: 160, hills: 6, seed: 1}
# pickups: {count: 20}
# episode: {seconds: 60}
# crossbows: true
# conductor: true
