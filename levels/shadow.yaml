# Your score enters the hierarchy, so the horde keeps pace with you, whatever your skill.
# While the ogres train, scripts of varied skill stand in for you.
title: Your shadow
about: Three ogres keep level with you, however well you play.

episode: {seconds: 60}

ogres:
  grunt: {count: 3, colour: red}
  you: {colour: blue, control: player}

groups:
  horde: {combine: sum, members: [grunt]}
  match: {combine: balance, members: [horde, you]}
