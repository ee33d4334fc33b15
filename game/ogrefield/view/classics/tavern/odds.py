"""The panel of the near side's chances, by the network and by a rollout, and of the ogre's strength."""

from ogrefield.classics.tavern.match import ROLLOUT_GAMES
from ogrefield.classics.tavern.scores import Score
from ogrefield.view.app import App
from ogrefield.view.classics.tavern.match_timeline import FAR, NEAR, TavernTimeline
from ogrefield.view.classics.tavern.room import COLOURS
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect

HEIGHT = 190
STRENGTHS = {  # whether it is the novice, the plies, and a hint
    "Novice": (True, 1, "It goes by a few rules of thumb"),
    "Strong": (False, 1, "It weighs each of its plays with all that it has learned"),
    "Expert": (False, 2, "It also weighs your best reply to every roll"),
}


class Odds:
    def __init__(self, app: App, timeline: TavernTimeline) -> None:
        self._app, self._timeline = app, timeline
        self._rolling_out = False
        self._result: tuple[int, Score] | None = None  # with the count of changes that it is for

    def draw(self, above: Rect) -> None:
        ui, timeline = self._app.ui, self._timeline
        chances, match = timeline.chances, timeline.match
        inside = ui.panel(Rect(above.x, above.bottom + theme.GAP, above.width, HEIGHT), "Winning chances")
        ui.text(
            f"{chances.equity:+.2f} a game", (inside.right, inside.y - 16), theme.SMALL, theme.MUTED, RIGHT
        )
        bar = inside._replace(height=20)
        ui.box(bar, (*COLOURS[FAR], 1), 6)
        ui.box(bar._replace(width=bar.width * chances.win), (*COLOURS[NEAR], 1), 6)
        for share, gammon, x, align in (
            (chances.win, chances.gammon, inside.x, 0.0),
            (1 - chances.win, chances.gammoned, inside.right, RIGHT),
        ):
            ui.text(f"{share:.0%}, gammon {gammon:.0%}", (x, inside.y + 32), theme.SMALL, align=align)
        ui.text(
            self._rollout_text(), (inside.x, inside.bottom - 4), theme.SMALL, theme.GOLD, room=inside.width
        )
        ui.text("The ogre's strength", (inside.x, inside.y + 57), theme.LABEL)
        row = Rect(inside.x, inside.y + 70, inside.width, 26)
        for (label, (*strength, hint)), rect in zip(STRENGTHS.items(), row.columns(3, 4), strict=True):
            if ui.button(
                rect, label, hint=hint, chosen=[match.is_novice, match.plies] == strength, font=theme.SMALL
            ):
                timeline.set_strength(*STRENGTHS[label][:2])
        rollout = row._replace(y=row.bottom + 6)
        hint = "Play this position out many times (R)"
        pressed = ui.button(rollout, "Rollout", hint=hint, enabled=not self._rolling_out, font=theme.SMALL)
        if (pressed or ui.key("r")) and not self._rolling_out:
            self._roll_out()

    def _rollout_text(self) -> str:
        if self._rolling_out:
            return "Rolling out…"
        if self._result is None:
            return f"A rollout plays {ROLLOUT_GAMES:,} games from here"
        changes, score = self._result
        when = "Rollout" if changes == self._timeline.changes else "Earlier"
        return f"{when}: wins {score.wins:.0%}, {score.mean:+.2f} ± {score.error:.2f} a game"

    def _roll_out(self) -> None:
        twin, changes = self._timeline.match.copy(), self._timeline.changes

        def keep(score: Score) -> None:
            self._rolling_out, self._result = False, (changes, score)

        self._rolling_out = True
        self._app.jobs.start(lambda: twin.rollout(NEAR), keep)
