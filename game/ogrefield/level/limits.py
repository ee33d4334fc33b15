"""How large a level may be. Each limit is far above real use, and bounds a refusal or the training."""

from ogrefield_ai import wording
from ogrefield_ai.groups import reading

# The text.
FILE_BYTES = 8_000_000
NESTING = 32
VALUES = 450_000  # keys and values in a file, with every alias written out
COLLECTIONS = 100_000  # lists and maps, which take longer to read
SETTINGS = 50  # keys in a map whose keys aren't names
VALUE_LENGTH = 256  # characters of a text that count as one value
TAG_DIRECTIVES = 1_000
NAME_LENGTH = wording.NAME_LENGTH
TITLE_LENGTH = 1_000
ABOUT_LENGTH = 10_000
FORMULA_LENGTH = reading.MOST_CHARACTERS
FORMULAS_LENGTH = 400_000  # all together
OVERRIDES = 200
OVERRIDES_LENGTH = 50_000  # all together
PROBLEMS = 100  # reported at once

# The hierarchy.
OGRES = 20_000
GROUPS = 5_000
GROUP_DEPTH = 64
MEMBERS = 60_000  # over all groups
SEATS = 2_000_000  # an ogre has one for each member of a group that it is, or is under
WEIGHT = 1_000_000  # an affiliation or a ratio
TRAIT = 3

# The match.
PICKUPS = 100_000
SMALLEST_FIELD = 10  # metres
LARGEST_FIELD = 20_000  # metres
OGRES_IN_RANGE = 1_000  # of one spot, on average: each search looks at them all
PICKUPS_IN_RANGE = 10_000
EPISODE_ACTIONS = 50_000_000
EPISODE_SEAT_VISITS = 1_000_000_000  # an action visits each of its ogre's seats
EPISODE_SECONDS = 500_000_000  # the world's clock stops soon after

# A map, and what is on it.
MAP_SIDE = 256  # tiles
SMALLEST_TILE = 3  # metres
LARGEST_TILE = 50
OGRES_ON_A_MAP = 2_000
ZONES = 52  # one for each letter
CAMPS = 52
KINDS = 16  # of pickup
LIFTERS = 100  # that one pickup needs
WORTH = 1_000_000

# A mission.
STARS = 4  # besides the one for winning
ORDERS = 6  # and answers to one question
QUESTIONS = 4
GROUPS_IN_AN_ORDER = 10
NAMES_UNDER_ORDERS = 200  # entries of `ogres` and `groups`: each order has a hierarchy of its own to check
MISSIONS = 200  # in a pack

# A torch network.
WEIGHTS = 50_000_000
UNITS_IN_A_BATCH = 250_000_000  # width × depth × batch
UNITS_IN_ALL_WORLDS = 20_000_000  # width × worlds
