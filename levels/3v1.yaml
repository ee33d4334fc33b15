# An uneven match. Left alone, the horde would collect three times what the loner does.
title: Three against one
about: Three ogres learn to keep level with a lone rival.

ogres:
  grunt: {count: 3, colour: red}
  loner: {colour: blue}

groups:
  horde: {combine: sum, members: [grunt]}   # a team: its score is its ogres' total
  match:
    combine: balance
    # A map gives each member an affiliation: how much it cares about this group. The thesis's
    # learners need the team's to be its size. The default learner does as well with a plain list.
    members: {horde: 3, loner: 1}
