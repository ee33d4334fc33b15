# Two rivals under `balance`: each is paid for pickups, and blamed for pulling ahead.
# To see them race instead:  ogrefield watch 1v1 --set groups.match.combine=none
title: One against one
about: Two rivals learn to stay neck and neck.

ogres:
  red: {colour: red}
  blue: {colour: blue}

groups:
  match:
    combine: balance
    members: [red, blue]   # a list gives every member an affiliation of 1
