"""What follows a match: its result is kept and shown, with the replay and the ways on from there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ogrefield.training.match import Match
from ogrefield.training.replay import Replay
from ogrefield.view.arena import Arena
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.hud.minimap import draw_minimap
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.hud.scoreboard import draw_scoreboard
from ogrefield.view.hud.transport import draw_transport, take_transport_keys
from ogrefield.view.jobs import telling_failure
from ogrefield.view.numbers import score_text
from ogrefield.view.saving import keep_replay, unsaved_replay
from ogrefield.view.screens.mission import Mission
from ogrefield.view.screens.results import draw_results, verdict
from ogrefield.view.sources import Source, difficulties
from ogrefield.view.widgets import theme

DELAY = 1.2  # seconds before the card, so that a last frantic key doesn't press a button
STAR_SECONDS = 0.45

Buttons = dict[str, Callable[[], None]]


class Debrief:
    def __init__(
        self,
        arena: Arena,
        match: Match,
        source: Source,
        mission: Mission,
        again: Buttons,
        leave: Callable[[], None] | None,
    ) -> None:
        """Made as the match ends. `again` is the button for another try; `leave` returns to an editor."""
        self._arena, self._app, self._match, self._sides = arena, arena.app, match, arena.sides
        self._source, self._mission, self._again, self._leave = source, mission, again, leave
        self._difficulties = {} if leave else difficulties(source.path)
        self.result = match.result()
        self.age = 0.0
        self._lit = 0
        self._making, self._overlays = BackgroundTask[Replay](), Overlays()
        self._replay: Replay | None = None
        self.is_replaying = False
        self._view = arena.camera.view
        self._app.sounds.play(verdict(self._sides, match.player, self.result)[1])
        if self.result:
            mission.record(self.result)

    def draw(self, dt: float) -> None:
        """Call once a frame, after the arena's and before the menus'."""
        ui, arena = self._app.ui, self._arena
        self.age += dt
        with telling_failure(self._app.notices.complain):
            if replay := self._making.poll():
                self._replay = replay
                self._watch()
        if self.is_replaying:
            self._draw_replay(dt)
        elif self.age >= DELAY:
            self._draw_card()
        else:
            ended = (
                "Time!"
                if arena.snapshot.progress >= 1
                else "Done!"
                if self.result and self.result.won
                else "Oh no!"
            )
            ui.headline(ended, (ui.window.width / 2, ui.window.height * 0.29), theme.HUGE)
            draw_scoreboard(ui, arena)

    def stop_replay(self) -> None:
        self._making.drop()
        if self.is_replaying:
            self.is_replaying = False
            self._arena.swap_feed(self._match, self._sides)
            self._arena.camera.view, self._arena.playback.speed, self._arena.selected = self._view, 1.0, None

    def _watch(self) -> None:
        arena = self._arena
        if self._replay is None:
            self._making.start(
                partial(unsaved_replay, self._match.level, self._match.rerun(), self._match.player)
            )
            return
        self.is_replaying, arena.playback.paused, arena.playback.speed = True, False, 1.0
        self._replay.seek(0)
        arena.swap_feed(self._replay)
        arena.camera.view = "orbit" if self._match.player is None else "follow"

    def _draw_replay(self, dt: float) -> None:
        ui, arena = self._app.ui, self._arena
        arena.steer_camera(dt)
        take_transport_keys(ui, arena)
        arena.take_selection()
        self._overlays.draw(ui, arena, dt)
        draw_scoreboard(ui, arena)
        draw_minimap(ui, arena)
        if self._replay and self._replay.clan_order:
            ui.headline(f"Order: {self._replay.clan_order}", (theme.MARGIN, 40), theme.HEADING, align=0)
        if draw_transport(ui, arena, {"Results": "Back to the results (Esc)"}) or ui.key("escape"):
            self.stop_replay()
        arena.keep_clear_of_panels()

    def _draw_card(self) -> None:
        ui, result = self._app.ui, self.result
        if result and self._lit < min((self.age - DELAY) // STAR_SECONDS, result.stars):
            self._app.sounds.play("star", pitch=2 ** (self._lit / 6))
            self._lit += 1
        rows = self._buttons()
        count = len(rows) + bool(self._difficulties)
        places = draw_results(ui, self._sides, self._match.player, result, self._lit, self._note(), count)
        ui.navigable, pressed = True, []
        for buttons, row in zip(rows, places, strict=False):
            for (label, action), rect in zip(buttons.items(), row.columns(len(buttons), 6), strict=True):
                is_first = label == next(iter(rows[0]))
                font = theme.HEADING if buttons is rows[0] else theme.LABEL
                pressed += [action] * ui.button(rect, label, primary=is_first, font=font)
        if self._difficulties:
            current = next(
                (name for name, path in self._difficulties.items() if path == self._source.path), ""
            )
            if (picked := ui.choice(places[-1], list(self._difficulties), current)) != current:
                self._open(self._difficulties[picked])
        for action in pressed:
            action()

    def _note(self) -> str:
        result, mission = self.result, self._mission
        if not (result and result.won):
            return mission.best_text
        parts = [
            "" if result.score is None else f"Score {score_text(result.score)}",
            "A new best!" if mission.is_new_best else mission.best_text,
            "That was the last mission!" * mission.is_last,
        ]
        return "  ·  ".join(filter(None, parts))

    def _buttons(self) -> list[Buttons]:
        """Row by row. The very first is what Enter presses."""
        onward, following = dict(self._again), self._mission.following
        if following and self.result and self.result.won:
            onward = {"Next mission": partial(self._open, following)} | onward
        elif following:
            onward["Skip it"] = partial(self._open, following)
        others: Buttons = (
            {"Getting it…": lambda: None} if self._making.busy else {"Watch replay": self._watch}
        )
        others["Save replay"] = partial(keep_replay, self._app, self._match, self._source.name)
        others |= {"The editor": self._leave} if self._leave else {"Title screen": self._app.go_home}
        return [onward, others]

    def _open(self, path: Path) -> None:
        from ogrefield.view.screens.choose import open_level  # which knows every screen, and so this file

        open_level(self._app, path, "play", self._source.overrides, self._source.seed)
