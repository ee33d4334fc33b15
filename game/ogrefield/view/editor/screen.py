"""The editor's screen: puts its pages beside the live match, and lets the designer play the draft."""

from dataclasses import replace
from functools import partial

from ogrefield.level.editing.edit_session import EditSession
from ogrefield.level.editing.mission_changes import Path
from ogrefield.training.targets import is_over_time
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.editor import remarks, target_plot
from ogrefield.view.editor.diagram import Diagram
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.findings import Findings
from ogrefield.view.editor.form import Form
from ogrefield.view.editor.group_form import draw_group_form
from ogrefield.view.editor.level_form import draw_level_form
from ogrefield.view.editor.live_view import LiveView
from ogrefield.view.editor.loot_page import draw_loot_page
from ogrefield.view.editor.map_page import MapPage
from ogrefield.view.editor.mission_page import MissionPage
from ogrefield.view.editor.ogre_form import draw_ogre_form
from ogrefield.view.editor.painter import Painter
from ogrefield.view.editor.results import ResultsPanel
from ogrefield.view.editor.rules_page import draw_rules_page
from ogrefield.view.editor.save_prompts import SavePrompts
from ogrefield.view.editor.toolbar import (
    EDITING_KEYS,
    FILE_ROW,
    TAB_ROW,
    Tool,
    draw_file_bar,
    draw_tabs,
    draw_tools,
)
from ogrefield.view.editor.trials import Trials
from ogrefield.view.editor.why_page import WhyPage, draw_plot
from ogrefield.view.music import Piece
from ogrefield.view.screens.command import CommandScreen
from ogrefield.view.screens.menus import Menus
from ogrefield.view.screens.play import PlayScreen
from ogrefield.view.sources import Source
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect

BENCH_SHARE = 0.43  # of the window's width
TOP_BAR, TOOL_ROW, FORM, STATUS, PLOT = 86, 28, 248, 36, 218  # heights
TOOL_WIDTH = 82
RESULTS = (440, 262)  # at most
PAGES = {  # with what is said at the foot of each, while there is nothing more pressing
    "Ogres": "",
    "Map": "Drag on the land to paint it. Drag with the right button to move, and turn the wheel to zoom.",
    "Loot": "Loot that needs two ogres is a chest, and loot that regrows is a berry.",
    "Rules": "Slide a number, or click it and type. Point at a label to see what it means.",
    "Mission": "A formula may use any ogre, group or kind of loot. Tab takes the word that is offered.",
    "Why": "",
}
LAND_PAGES = ("Map", "Why")  # these draw on the land, so they leave it more room and look down on it
LAND_PITCH = 60.0  # degrees


class EditorScreen(Screen):
    def __init__(self, app: App, source: Source, session: EditSession | None = None) -> None:
        self._app, self._source = app, source
        self.state = state = EditorState(session or EditSession(source.path, source.overrides))
        self.trials = Trials(state.session.draft, source.seed)
        self.view, self.findings = LiveView(app, state, self.trials), Findings(self.trials)
        self.diagram, self._form, self.painter = (
            Diagram(app.ui, state),
            Form(app.ui, state),
            Painter(app.ui, state),
        )
        self._map, self._why = MapPage(self._form, self.painter), WhyPage(self._form, self.findings)
        self._mission = MissionPage(self._form, self._open_order)
        self._results, self._remarks = (
            ResultsPanel(app.ui, state, self.trials),
            remarks.Remarks(state, self.trials),
        )
        self._prompts, self._menus = SavePrompts(state), Menus(app, EDITING_KEYS)
        self.page = "Ogres"
        self.playing: Screen | None = None  # in the editor's place, which keeps its drafts and its training
        self._wants_to_play = False
        self._wide = False  # the diagram takes the match's room

    @property
    def arena(self) -> Arena:
        return getattr(self.playing, "arena", self.view.arena)

    @property
    def ready(self) -> bool:
        return self.playing.ready if self.playing else self.arena.match is not None

    @property
    def music(self) -> Piece | None:
        return self.playing.music if self.playing else super().music

    def frame(self, dt: float) -> None:
        self._swap_screens()
        if self.playing:
            self.playing.frame(dt)
            return
        ui, state = self._app.ui, self.state
        ui.listening = not (self._prompts.question or self._menus.is_open)
        asking = self._prompts.question
        self._form.field.take_input()
        self._prompts.watch_file(dt)
        state.pass_time(dt)
        self._take_keys()
        self.view.frame(dt, self.page == "Map" and self.painter.is_painting)
        if self.page == "Map":
            self.painter.frame(self.view)
        self._draw_panels(dt)
        if self.page in LAND_PAGES and (orbit := self.arena.camera.shots["orbit"]).framed:
            orbit.pitch = LAND_PITCH
        self.arena.keep_clear_of_panels()
        self._form.field.draw_offers()
        if asking:
            self._prompts.draw(ui)
        else:
            self._menus.draw(None)

    def may_quit(self) -> bool:
        self._form.field.finish()
        if self._prompts.at_risk:
            self._wants_to_play = False
            self._prompts.leave(self._app.quit)
        return not self._prompts.at_risk

    def close(self) -> None:
        if self.state.session.file.path != self._source.path:  # so that the title screen selects the copy
            self._app.settings.level = str(self.state.session.file.path)
        self._prompts.rescue()
        self.findings.close()
        self.trials.close()
        (self.playing or self.view).close()

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self._form.field.finish()
            self.state.open_order(())
            self.state.select(None)
            self.page = page
            self.painter.drop_stroke()
            self._why.hide_heat()
            self.arena.scene.overlay.hide()
            self.arena.camera.view = "orbit"

    def _open_order(self, path: Path) -> None:
        self.turn_to("Ogres")
        self.state.open_order(path)

    def _play(self) -> None:
        if faults := self.state.session.draft.faults:
            self.state.complain(f"It can't be played yet. {next(iter(faults.values()))}")
        else:
            self._wants_to_play = True

    def _stop_playing(self) -> None:
        self._wants_to_play = False

    def _swap_screens(self) -> None:
        """Only one scene may stand at a time."""
        if self._wants_to_play and not self.playing:
            level = self.state.session.draft.sketch
            self.view.close()
            source = replace(self._source, level=level, brain=self.trials.brain_for(level))
            self.playing = (CommandScreen if level.command else PlayScreen)(
                self._app, source, self._stop_playing
            )
        elif self.playing and not self._wants_to_play:
            self.playing.close()
            before, self.playing = self.view.arena, None
            self.view = LiveView(self._app, self.state, self.trials)
            if self.arena.level.extent == before.level.extent:
                self.arena.camera = before.camera

    def _take_keys(self) -> None:
        ui, state = self._app.ui, self.state
        if ui.key("escape"):
            state.select(None)
            self.view.go_live()
        if self.page == "Ogres" and ui.key("delete", "backspace"):
            state.remove_selected()
        if self.page == "Ogres" and ui.key("tab"):
            names = [*state.level.groups, *state.level.ogres]
            state.select(names[(names.index(state.selected) + 1) % len(names) if state.selected else 0])
        if ui.key("space"):
            self.arena.playback.paused = not self.arena.playback.paused

    def _draw_panels(self, dt: float) -> None:
        ui, room = self._app.ui, self._app.ui.window.inset(theme.MARGIN)
        bench = room._replace(width=round(ui.window.width * BENCH_SHARE))
        beside = room._replace(x=bench.right + theme.GAP, width=room.width - bench.width - theme.GAP)
        corner, under = Rect(room.right - RESULTS[0], room.y, *RESULTS), bench.below(TOP_BAR + theme.GAP)
        if self.page == "Ogres":
            self._draw_hierarchy(under, beside, corner, dt)
        else:
            self._draw_page(ui.panel(under, colour=theme.SOLID_PANEL), corner)
        self.view.draw_banner(beside)
        bar, prompts = (
            ui.panel(bench._replace(height=TOP_BAR), colour=theme.SOLID_PANEL).inset(-3),
            self._prompts,
        )
        close = partial(prompts.leave, self._app.go_home)
        draw_file_bar(ui, bar._replace(height=FILE_ROW), self.state, prompts.save, self._play, close)
        self.turn_to(draw_tabs(ui, bar.below(bar.height - TAB_ROW), PAGES, self.page))

    def _draw_page(self, area: Rect, corner: Rect) -> None:
        ui, page = self._app.ui, area._replace(height=area.height - remarks.HEIGHT - theme.GAP)
        if self.page in LAND_PAGES:
            self._results.draw_state(ui.panel(corner._replace(height=STATUS), colour=theme.SOLID_PANEL))
        else:
            self._results.draw(corner)
        if self.page == "Why":
            self._why.draw(page if self.state.news or self.state.draft.faults else area, self.view)
        elif self.page == "Map":
            self._map.draw(page, self.arena.camera)
        elif self.page == "Mission":
            self._mission.draw(page)
        else:
            (draw_loot_page if self.page == "Loot" else draw_rules_page)(self._form, page)
        if self.page != "Why" or self.state.news or self.state.draft.faults:
            self._remarks.draw(ui, area.below(area.height - remarks.HEIGHT), PAGES[self.page])

    def _draw_hierarchy(self, bench: Rect, beside: Rect, corner: Rect, dt: float) -> None:
        ui, form = self._app.ui, bench.below(bench.height - FORM)
        between = bench._replace(height=bench.height - FORM - theme.GAP)
        name, results = self.state.selected, between if self._wide else corner
        if name and is_over_time(self.state.level, name) and not self.state.draft.faults:
            self._draw_target(ui.panel(results._replace(height=PLOT), colour=theme.SOLID_PANEL), name)
        else:
            self._results.draw(results)
        self._draw_form(ui.panel(form, colour=theme.SOLID_PANEL))
        self._draw_board(ui.panel(beside if self._wide else between, colour=theme.SOLID_PANEL), dt)

    def _draw_target(self, area: Rect, name: str) -> None:
        """In the results' place, while a relation over time is selected."""
        self.findings.follow()
        ui, found, plot = self._app.ui, self.findings.explanation, area._replace(height=target_plot.HEIGHT)
        if found and name in found.targets:
            draw_plot(self._form, found, name, self.view, plot._replace(y=area.y + 22))
            title = f"{name}   {found.result.figures[name]}"
            ui.text(title, (area.x, area.y + 8), theme.LABEL, room=area.width)
        else:
            ui.text("What it asks, against what happens", plot.centre, theme.SMALL, theme.MUTED, CENTRE)
        self._results.draw_state(area.below(area.height - 16))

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
        if state.order:
            hint, back = (
                "These groups hold only under this order. Click to go back",
                partial(self.turn_to, "Mission"),
            )
            middle = row._replace(x=row.right + theme.GAP, width=area.width - 2 * (row.width + theme.GAP))
            draw_tools(ui, middle, [Tool(f"Done with {state.order[-1]}", hint, (), back, primary=True)])
        self._remarks.draw(ui, area.below(area.height - remarks.HEIGHT))
        frame = area.below(TOOL_ROW + 2)._replace(height=area.height - TOOL_ROW - remarks.HEIGHT - 4)
        self.diagram.draw(
            frame, self._remarks.badges, partial(self.arena.cast.total, self.arena.snapshot), dt
        )

    def _fit(self) -> None:
        self.diagram.view.fitted = True

    def _swap_width(self) -> None:
        self._wide = not self._wide
