"""The column of panels on the left: the level's name, its hierarchy, and the charts."""

from ogrefield.training.brain import Brain
from ogrefield.view.arena import Arena
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.hierarchy_layout import Layout, lay_out_twice
from ogrefield.view.hud.heading import draw_heading
from ogrefield.view.hud.hierarchy import HierarchyDiagram, widening_for
from ogrefield.view.hud.learning_curve import draw_learning_curve
from ogrefield.view.hud.score_chart import draw_score_chart
from ogrefield.view.sides import Side, after_defections
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import CAPTION_HEIGHT, Ui

WIDTH = 296
TOP = 84
SCORES_HEIGHT = 124
LEARNING_HEIGHT = 146
FRAME = 2 * theme.PADDING  # that a panel adds round its contents


class Analysis:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._enlarged = False
        self._rearranging = BackgroundTask[tuple[Layout, Layout]]()
        self._plan_diagrams()

    def draw(self, ui: Ui, status: str, learner: Brain | None) -> None:
        """`learner` is the brain whose learning is being watched, if any."""
        draw_heading(ui, WIDTH, self._arena.level.title, status)
        self.draw_below(ui, TOP, learner)

    def draw_below(self, ui: Ui, heading_foot: float, learner: Brain | None) -> None:
        arena = self._arena
        top = ui.window.bottom - theme.MARGIN - SCORES_HEIGHT
        inside = ui.panel(Rect(theme.MARGIN, top, WIDTH, SCORES_HEIGHT), "Scores")
        draw_score_chart(ui, inside, arena.sides, arena.snapshot.progress)
        if learner:
            top -= LEARNING_HEIGHT + theme.GAP
            draw_learning_curve(ui, Rect(theme.MARGIN, top, WIDTH, LEARNING_HEIGHT), learner)
        if arena.level.groups:
            self.draw_hierarchy(ui, heading_foot, top - theme.GAP - heading_foot)

    def _plan_diagrams(self) -> None:
        arena = self._arena
        self._sides, self._defectors = arena.sides, dict[int, Side]()
        widening = widening_for(arena.app.ui, arena.level)
        self._width = WIDTH + 2 * widening  # two boxes across
        self._whole, self._top = (HierarchyDiagram(arena.cast, layout, widening) for layout in arena.layouts)
        self._rearranging.drop()

    def _follow_arena(self) -> None:
        sides = self._arena.sides
        if sides is not self._sides:
            self._plan_diagrams()
        if layouts := self._rearranging.poll():
            self._whole.rearrange(layouts[0])
            self._top.rearrange(layouts[1])
        if not self._rearranging.busy and sides.defectors.keys() != self._defectors.keys():
            gone = self._defectors = sides.defectors
            self._rearranging.start(lambda: lay_out_twice(after_defections(sides.cast, gone)))

    def draw_hierarchy(self, ui: Ui, top: float, tallest: float, on_right: bool = False) -> None:
        """One that is too wide for the column shows only its top there, until it is widened."""
        arena = self._arena
        self._follow_arena()
        room = 2 * WIDTH if on_right else self._width
        fits = self._whole.size(room - FRAME)[0] <= room - FRAME
        diagram = self._whole if fits or self._enlarged else self._top
        widest = ui.window.width - 2 * theme.MARGIN - WIDTH if self._enlarged else room
        width, height = diagram.size(widest - FRAME)
        width, height = (
            min(max(width + FRAME, WIDTH), widest),
            min(height + FRAME + CAPTION_HEIGHT, tallest),
        )
        rect = Rect(ui.window.right - theme.MARGIN - width if on_right else theme.MARGIN, top, width, height)
        inside = ui.panel(rect, "Hierarchy", theme.SOLID_PANEL if width > WIDTH else theme.PANEL)
        ui.text("totals, and utilities u", (inside.x + 82, rect.y + 19), theme.TINY, theme.MUTED)
        if not fits or self._enlarged:
            toggle = Rect(rect.right - 30, rect.y + 6, 24, 24)
            pressed = ui.button(toggle, icon="expand", hint="All of it (G)", chosen=self._enlarged)
            self._enlarged ^= pressed or ui.key("g")
        marked = None if arena.selected is None else arena.cast.entry_of(arena.selected)
        clicked = diagram.draw(ui, inside, arena.snapshot, marked)
        if clicked and clicked in arena.level.ogres:
            ogres = arena.level.ogre_ranges[clicked]
            after = -1 if arena.selected is None else arena.selected + 1
            arena.selected = after if after in ogres else ogres[0]
