"""The default learner's departures from the thesis, which `learning.without` switches off."""

from ogrefield.level import Learning
from ogrefield.level.sections.learning import DEPARTURES
from ogrefield_ai.compiled.records import Record


class Ablations(Record):
    """Each is true while that part is in use."""

    blame: bool
    foresight: bool
    circling: bool
    rivals: bool
    lookahead: bool
    poise: bool
    critic: bool


def make_ablations(learning: Learning) -> Ablations:
    return Ablations.one(**{name: name not in learning.without for name in DEPARTURES})
