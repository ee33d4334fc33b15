"""Which senses and actions a level's learners have."""

from ogrefield.agents.default.layout import default_layout
from ogrefield.agents.senses import Layout
from ogrefield.agents.thesis import thesis_layout
from ogrefield.level import Level


def layout_of(level: Level) -> Layout:
    return thesis_layout(level.learning) if level.learning.senses == "thesis" else default_layout(level)
