# yaml-language-server: $schema=ogrefield.schema.json
# The line above gives completion and help in editors that have a YAML language server.
title: My level
about: Two clans gather loot, carry it home and raid each other.

# . grass   # rock   ~ water   = bridge   , mud   ^ wood   A letter is grass, in the zone of that name.
# The map is the same when turned half round, so it favours neither clan.
map: |
  AgcbHB

field: {hills: 0}   # a slope would slow one clan more than the other

pickups:
  kinds:
    gem: {count: 8, in: [g]}
    chest: {count: 2, worth: 5, needs: 2, in: [c]}   # it takes two of one clan to lift
#     berry: {count: 12, regrows: true, in: [b]}

# Loot scores only once it is carried home.
camps:
  reds: {zone: A}
  blues: {zone: B}

clubs: true
episode: {seconds: 180}
# holds: {H: 0.2}

ogres:
  red: {count: 3, colour: red}
  blue: {count: 3, colour: blue}

groups:
  reds: {combine: sum, members: [red]}
  blues: {combine: sum, members: [blue]}
  war: {combine: contest, members: [reds, blues]}
