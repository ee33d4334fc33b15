"""The editor's screen: puts its panels beside the live match."""

from functools import partial

from ogrefield.level.editing.edit_session import EditSession
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.editor import remarks
from ogrefield.view.editor.diagram import Diagram
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.form import Form
from ogrefield.view.editor.group_form import draw_group_form
from ogrefield.view.editor.level_form import draw_level_form
from ogrefield.view.editor.ogre_form import draw_ogre_form
from ogrefield.view.editor.results import ResultsPanel
from ogrefield.view.editor.save_prompts import SavePrompts
from ogrefield.view.editor.toolbar import EDITING_KEYS, Tool, draw_file_bar, draw_tools
from ogrefield.view.editor.trials import Trials
from ogrefield.view.feeds import LineUp
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.screens.menus import Menus
from ogrefield.view.sources import Source
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

BENCH_SHARE = 0.43  # of the window's width
FILE_BAR, TOOL_ROW, FORM = 52, 28, 248  # heights
TOOL_WIDTH = 82
RESULTS = (400, 240)  # at most


class EditorScreen(Screen):
    def __init__(self, app: App, source: Source) -> None:
        self._app = app
        self.state = state = EditorState(EditSession(source.path, source.overrides))
        self.trials = Trials(state.session.draft, source.seed)
        self.arena = Arena(app, LineUp(state.level))
        self.diagram, self._form = Diagram(app.ui, state), Form(app.ui, state)
        self._results, self._overlays = ResultsPanel(app.ui, state, self.trials), Overlays()
        self._remarks = remarks.Remarks(state, self.trials)
        self._prompts, self._menus = SavePrompts(state), Menus(app, EDITING_KEYS)
        self._wide = False  # the diagram takes the match's room
        self._opened = source.path

    @property
    def ready(self) -> bool:
        return self.arena.match is not None

    def frame(self, dt: float) -> None:
        ui, state = self._app.ui, self.state
        ui.listening = not (self._prompts.question or self._menus.is_open)
        asking = self._prompts.question
        self._form.field.take_input()
        self._prompts.watch_file(dt)
        state.pass_time(dt)
        self._take_keys()
        self._run_match(dt)
        self._draw_panels(dt)
        self.arena.keep_clear_of_panels()
        if asking:
            self._prompts.draw(ui)
        else:
            self._menus.draw(None)

    def may_quit(self) -> bool:
        self._form.field.finish()
        if self._prompts.at_risk:
            self._prompts.leave(self._app.quit)
        return not self._prompts.at_risk

    def close(self) -> None:
        if self.state.session.file.path != self._opened:  # so that the title screen selects the copy
            self._app.settings.level = str(self.state.session.file.path)
        self._prompts.rescue()
        self.trials.close()
        self.arena.close()

    def _take_keys(self) -> None:
        ui, state = self._app.ui, self.state
        if ui.key("escape"):
            state.select(None)
        if ui.key("delete", "backspace"):
            state.remove_selected()
        if ui.key("tab"):
            names = [*state.level.groups, *state.level.ogres]
            state.select(names[(names.index(state.selected) + 1) % len(names) if state.selected else 0])
        if ui.key("space"):
            self.arena.playback.paused = not self.arena.playback.paused

    def _run_match(self, dt: float) -> None:
        ui, controls, arena = self._app.ui, self._app.controls, self.arena
        if arena.bring_on(self.trials.follow(self.state.session.draft)):
            self._overlays = Overlays()
        if controls.button or controls.wheel:  # the camera's keys would be letters typed in a field
            arena.steer_camera(dt)
        if controls.released and controls.pointer and not controls.dragged and ui.is_clear(controls.pointer):
            ogre = arena.ogre_at(controls.pointer)
            self.state.select(None if ogre is None else arena.cast.entry_of(ogre))
        chosen = arena.level.ogre_ranges.get(self.state.selected or "")
        arena.selected = chosen.start if chosen else None
        arena.frame(dt)
        self._overlays.draw(ui, arena, dt)

    def _draw_panels(self, dt: float) -> None:
        ui, prompts, room = self._app.ui, self._prompts, self._app.ui.window.inset(theme.MARGIN)
        bench = room._replace(width=round(ui.window.width * BENCH_SHARE))
        form = bench.below(bench.height - FORM)
        between = bench.below(FILE_BAR + theme.GAP)
        between = between._replace(height=form.y - theme.GAP - between.y)
        if self._wide:
            results = between
            board = room._replace(x=bench.right + theme.GAP, width=room.width - bench.width - theme.GAP)
        else:
            results, board = Rect(room.right - RESULTS[0], room.y, *RESULTS), between
        self._results.draw(results)
        close = partial(prompts.leave, self._app.go_home)
        draw_file_bar(ui, bench._replace(height=FILE_BAR), self.state, prompts.save, close)
        self._draw_form(ui.panel(form, colour=theme.SOLID_PANEL))
        self._draw_board(ui.panel(board, colour=theme.SOLID_PANEL), dt)

    def _draw_form(self, area: Rect) -> None:
        name = self.state.selected
        if name is None:
            draw_level_form(self._form, area)
        elif name in self.state.level.groups:
            draw_group_form(self._form, area, name)
        else:
            draw_ogre_form(self._form, area, name)

    def _draw_board(self, area: Rect, dt: float) -> None:
        ui, state, row = self._app.ui, self.state, area._replace(height=TOOL_ROW, width=2 * TOOL_WIDTH)
        adding = [
            Tool("+ Ogre", "It joins the selected group (O)", ("o",), state.add_ogre),
            Tool("+ Group", "Then drag members onto it (G)", ("g",), state.add_group),
        ]
        looking = [
            Tool("Fit", "Show it all (F)", ("f",), self._fit, not self.diagram.view.fitted),
            Tool("Narrow" if self._wide else "Widen", "Trade the match for room", (), self._swap_width),
        ]
        draw_tools(ui, row, adding)
        draw_tools(ui, row._replace(x=area.right - row.width), looking)
        self._remarks.draw(ui, area.below(area.height - remarks.HEIGHT))
        frame = area.below(TOOL_ROW + 2)._replace(height=area.height - TOOL_ROW - remarks.HEIGHT - 4)
        self.diagram.draw(
            frame, self._remarks.badges, partial(self.arena.cast.total, self.arena.snapshot), dt
        )

    def _fit(self) -> None:
        self.diagram.view.fitted = True

    def _swap_width(self) -> None:
        self._wide = not self._wide
