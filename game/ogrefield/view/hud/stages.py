"""The caption while ogres learn on a map: which stages they have reached, and the evidence for the latest."""

from functools import partial

from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.stages import STAGES, conduct_of, stages_of
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

INTERVAL = 1.5  # seconds between two looks, at least
READING = 6.0  # seconds for which a caption stays. Stages that come together take turns
WIDTH, HEIGHT = 540, 76


class StageCaption:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._looking = BackgroundTask[dict[str, str]]()
        self._looked_at: Brain | None = None
        self._wait = self._held = 0.0
        self._found: dict[str, str] = {}
        self._scripts_score: float | None = None
        self.stages: dict[str, str] = {}  # in the order in which they were reached

    def follow(self, brain: Brain, dt: float) -> None:
        self._wait, self._held = self._wait - dt, self._held - dt
        found = self._found = self._looking.poll() or self._found
        if self._held <= 0:
            before, new = list(self.stages)[-1:], [stage for stage in found if stage not in self.stages]
            self.stages = {stage: found[stage] for stage in [*self.stages, *new[:1]] if stage in found}
            self._held = READING * (list(self.stages)[-1:] != before)
        if brain is not self._looked_at and self._wait <= 0 and not self._looking.busy:
            self._looked_at, self._wait = brain, INTERVAL
            self._looking.start(partial(self._look, brain))

    def draw(self, ui: Ui, middle: float, foot: float) -> None:
        if not self.stages:
            return
        inside = ui.panel(Rect(middle - WIDTH / 2, foot - HEIGHT, WIDTH, HEIGHT))
        latest, evidence = list(self.stages.items())[-1]
        for stage, rect in zip(STAGES, inside._replace(height=30).columns(len(STAGES), 6), strict=True):
            ui.box(rect, theme.GOLD if stage == latest else theme.WELL, 15)
            ink = theme.INK if stage == latest else theme.GOLD if stage in self.stages else theme.FAINT
            ui.text(stage, rect.centre, theme.HEADING if stage == latest else theme.LABEL, ink, CENTRE)
        ui.text(evidence, (inside.centre[0], inside.bottom - 6), align=CENTRE, room=inside.width)

    def _look(self, brain: Brain) -> dict[str, str]:
        if self._scripts_score is None:
            self._scripts_score = conduct_of(self._level, None, scripted=True).score
        return stages_of(conduct_of(self._level, brain), self._scripts_score)
