"""How large a level may be. Each limit is far above real use, and keeps a refusal quick."""

FILE_BYTES = 8_000_000
NESTING = 32
VALUES = 450_000  # keys and values in a file, with every alias written out
TAG_DIRECTIVES = 1_000
NAME_LENGTH = 100
OGRES = 20_000
PICKUPS = 100_000
GROUPS = 5_000
GROUP_DEPTH = 64
MEMBERS = 60_000  # over all groups
OGRE_GROUP_PAIRS = 2_000_000
SMALLEST_FIELD = 10  # metres
LARGEST_FIELD = 20_000  # metres
EPISODE_ACTIONS = 50_000_000
FORMULA_LENGTH = 500  # characters
TRAIT = 3
PROBLEMS = 100  # reported at once
WEIGHT = 1_000_000  # an affiliation or a ratio
