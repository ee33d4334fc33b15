"""The column of panels on the left: the level's name, its hierarchy, and the charts."""

from game.training.brain import Brain
from game.view.arena import Arena
from game.view.hud.hierarchy import HierarchyDiagram
from game.view.hud.learning_curve import draw_learning_curve
from game.view.hud.score_chart import draw_score_chart
from game.view.sides import entry_of
from game.view.widgets import theme
from game.view.widgets.rect import Rect
from game.view.widgets.ui import CAPTION_HEIGHT, Ui

WIDTH = 284
TOP = 84
SCORES_HEIGHT = 124
LEARNING_HEIGHT = 146
FRAME = 2 * theme.PADDING  # that a panel adds round its contents


class Analysis:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._diagram = HierarchyDiagram(arena.level)
        self._enlarged = False

    def draw(self, ui: Ui, status: str, learner: Brain | None) -> None:
        """`learner` is the brain whose learning is being watched, if any."""
        arena = self._arena
        heading = ui.panel(Rect(theme.MARGIN, theme.MARGIN, WIDTH, TOP - theme.MARGIN - theme.GAP))
        fits = ui.measure(arena.level.title, theme.HEADING) <= heading.width
        font = theme.HEADING if fits else theme.LABEL
        ui.text(arena.level.title, (heading.x, heading.y + 8), font, room=heading.width)
        ui.text(status, (heading.x, heading.y + 30), theme.SMALL, theme.MUTED, room=heading.width)
        top = ui.window.bottom - theme.MARGIN - SCORES_HEIGHT
        inside = ui.panel(Rect(theme.MARGIN, top, WIDTH, SCORES_HEIGHT), "Scores")
        draw_score_chart(ui, inside, arena.sides, arena.snapshot.progress)
        if learner:
            top -= LEARNING_HEIGHT + theme.GAP
            draw_learning_curve(ui, Rect(theme.MARGIN, top, WIDTH, LEARNING_HEIGHT), learner)
        if arena.level.groups:
            self._draw_hierarchy(ui, top - theme.GAP - TOP)

    def _draw_hierarchy(self, ui: Ui, tallest: float) -> None:
        arena = self._arena
        if self._diagram.level is not arena.level:
            self._diagram = HierarchyDiagram(arena.level)
        widest = ui.window.width - 2 * theme.MARGIN - WIDTH - theme.GAP if self._enlarged else WIDTH
        width, height = self._diagram.size(widest - FRAME)
        width, height = min(max(width + FRAME, WIDTH), widest), min(height + FRAME + CAPTION_HEIGHT, tallest)
        rect = Rect(theme.MARGIN, TOP, width, height)
        inside = ui.panel(rect, "Hierarchy", theme.SOLID_PANEL if width > WIDTH else theme.PANEL)
        ui.text("total, and utility u", (inside.x + 82, rect.y + 19), theme.TINY, theme.MUTED)
        cramped = self._enlarged or self._diagram.size(inside.width)[0] > inside.width or height == tallest
        toggle = Rect(rect.right - 30, rect.y + 6, 24, 24)
        if ui.key("g") or (
            cramped and ui.button(toggle, icon="expand", hint="Widen (G)", chosen=self._enlarged)
        ):
            self._enlarged = not self._enlarged
        marked = None if arena.selected is None else entry_of(arena.level, arena.selected)
        clicked = self._diagram.draw(ui, inside, arena.snapshot, marked)
        if clicked and clicked in arena.level.ogres:
            ogres = arena.level.ogre_ranges[clicked]
            after = -1 if arena.selected is None else arena.selected + 1
            arena.selected = after if after in ogres else ogres[0]
