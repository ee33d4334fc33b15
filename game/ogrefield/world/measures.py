"""Measures: each ogre's running totals in an episode. Only events change them, by any amount up or down."""

from ogrefield.level.sections.formula import MEASURES

SCORE = MEASURES.index("score")
HITS = MEASURES.index("hits")  # dealt
HURT = MEASURES.index("hurt")  # hits taken
STOLEN = MEASURES.index("stolen")  # worth taken from others
HELD = MEASURES.index("held")  # seconds
