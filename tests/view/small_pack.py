"""A pack of four missions, each a few seconds long."""

LAND = """
map: |
  AA.gg.~.gg.BB
  AA.gg.=.gg.BB
  ^^....~....##
pickups: {kinds: {gem: {count: 6, in: [g]}}}
camps: {clan: {zone: A}, foe: {zone: B}}
clubs: true
learning: {episodes: 20}
"""
GROUPS = """
groups:
  clan: {combine: sum, members: [%s]}
  war: {combine: contest, members: [clan, foe]}
"""
FIGHT = """
title: Stretch your legs
briefing: The foe is across the river. Stay on your feet.
episode: {seconds: 3}
ogres: {you: {control: player, colour: blue}, ally: {colour: blue}, foe: {control: nearest, colour: red}}
goal:
  text: Never be hit
  win: you.hurt == 0
  score: 10 - you.hurt
  stars: {Steal nothing: you.stolen == 0, Bank a hundred: clan >= 100}
orders:
  gather: {about: Fetch loot.}
  raid: {about: Rob their camp., groups: {greed: {formula: ally.stolen}}}
"""
COMMAND = """
title: From the hilltop
briefing: You only give the word.
episode: {seconds: 8}
ogres: {ally: {count: 2, colour: blue}, foe: {control: nearest, colour: red}}
goal: {text: Bank a hundred, win: clan >= 100}
command:
  What do they want?:
    loot: {about: As much as they can carry.}
    blood: {about: A fight., groups: {fury: {formula: ally.hits}}}
"""


def write_pack(folder):
    folder.mkdir()
    (folder / "missions.yaml").write_text("title: Up the river\nmissions: [one, two, three, four]")
    fight, command = LAND + FIGHT + GROUPS % "you, ally", LAND + COMMAND + GROUPS % "ally"
    for name, text in {"one": fight, "two": command, "three": fight, "four": fight}.items():
        (folder / f"{name}.yaml").write_text(
            text if name in ("one", "two") else text.replace("Stretch", name)
        )
    return folder
