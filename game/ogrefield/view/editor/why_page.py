"""The Why page: a heat map over the field, and for each relation how it fared and why."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ogrefield.level.editing.map_changes import sides
from ogrefield.training.activity import Heat
from ogrefield.training.verdicts import Verdict
from ogrefield.view.editor import target_plot
from ogrefield.view.editor.boxes import draw_badge
from ogrefield.view.editor.findings import Explanation, Findings
from ogrefield.view.editor.form import Form, Line, split
from ogrefield.view.editor.live_view import LiveView
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

HEATS: dict[str, Heat] = {"goes": "goes", "fights": "fights", "loses loot": "loses"}
HEAT_HINTS = {
    "goes": "Where its ogres spend their time",
    "fights": "Where they hit and are hit",
    "loses loot": "Where their loot is spilt, or raided",
    "off": "",
}
EVERYONE = "everyone"
# From cold to hot. The cold end dims the land, so that the rest stands out on any palette.
RAMP = np.array(
    [(0.05, 0.05, 0.2, 0.45), (0.55, 0.1, 0.6, 0.7), (1.0, 0.35, 0.1, 0.85), (1.0, 1.0, 0.6, 0.95)]
)
USUAL_HEAT = 0.28  # along the ramp, for the median of the tiles that have any
MOST_RELATIONS = 30
NO_HOMES = "Its sides have no camps or starts of their own, so the land favours none."


class WhyPage:
    def __init__(self, form: Form, findings: Findings) -> None:
        self._form, self._findings = form, findings
        self._heat, self._side = "goes", EVERYONE
        self._lines: list[Line] = []
        self._made_for: object = None

    def hide_heat(self) -> None:
        """It is laid on again when the page is next drawn."""
        self._made_for = None

    def draw(self, area: Rect, view: LiveView) -> None:
        form, findings = self._form, self._findings
        findings.follow()
        found = findings.explanation
        about = (
            found and id(found),
            findings.fairness,
            self._heat,
            self._side,
            view.watching,
            area,
            view.arena.scene,
            form.ui.scale,
        )
        if about != self._made_for:
            self._made_for = about
            view.arena.scene.overlay.hide()
            self._lines = [form.heading("Testing the ogres")]
            if found:
                self._lines = [
                    *self._heat_lines(found, view, area.width),
                    *self._relations(found, view, area.width),
                ]
        form.page(area, "why", self._lines)

    def _heat_lines(self, found: Explanation, view: LiveView, width: float) -> list[Line]:
        form, level = self._form, found.activity.level
        options = dict.fromkeys([EVERYONE, *sides(level), *level.ogres], "")
        side = self._side if self._side in options else EVERYONE
        entries = level.ogres.keys() if side == EVERYONE else level.ogres_under(side)

        def draw_sides(row: Rect) -> None:
            self._side = form.choice(form.label(row, "Where", 50), options, side) or self._side

        def draw_heats(row: Rect) -> None:
            self._heat = form.choice(form.label(row, "", 50), HEAT_HINTS, self._heat) or self._heat

        lines = [Line(draw_sides), Line(draw_heats)]
        if kind := HEATS.get(self._heat):
            heat = found.activity.heat(kind, entries)
            if not view.watching:
                view.arena.scene.overlay.show(_coloured(heat), level.extent, as_tiles=False)
            lines.append(form.paragraph(_caption(found, kind, side, heat.sum()), width))
        return lines

    def _relations(self, found: Explanation, view: LiveView, width: float) -> list[Line]:
        form, level, lines = self._form, found.activity.level, []
        verdicts = [each for each in found.result.verdicts if level.groups[each.group].combining.is_relation]
        for verdict in sorted(verdicts, key=lambda each: each.holds is not False)[:MOST_RELATIONS]:
            name = verdict.group
            lines.append(Line(partial(self._draw_title, found, verdict, view), 32))
            if cause := found.causes.get(name):
                lines.append(
                    form.paragraph(f"Likely cause: {cause.heading}. {cause.text}", width, theme.GOLD)
                )
            lines.append(form.paragraph(verdict.text, width))
            if level.groups[name].combine == "contest" and (said := self._fairness(name)):
                lines.append(form.paragraph(said[0], width, said[1]))
            if name in found.targets:
                lines.append(Line(partial(draw_plot, form, found, name, view), target_plot.HEIGHT))
        return lines or [form.paragraph("This level has no relation to explain.", width)]

    def _fairness(self, name: str) -> tuple[str, theme.Colour] | None:
        weighed = self._findings.fairness
        if weighed is None:
            return "Trying each side from each home, to see whether the map is fair.", theme.MUTED
        if found := weighed.get(name):
            return found.text, theme.GOLD if found.favoured else theme.GOOD
        return (NO_HOMES, theme.MUTED) if name in weighed else None

    def _draw_title(self, found: Explanation, verdict: Verdict, view: LiveView, row: Rect) -> None:
        ui, name = self._form.ui, verdict.group
        ui.box(row._replace(height=1), theme.WELL)
        row, button = split(row.below(6), 170)
        if verdict.holds is not None:
            draw_badge(ui, (row.x + 8, row.centre[1]), "holds" if verdict.holds else "fails", 0.9)
        indent, figure = 24 * (verdict.holds is not None), found.result.figures.get(name, "")
        ui.text(f"{name}   {figure}", (row.x + indent, row.centre[1]), theme.LABEL, room=row.width - indent)
        chosen = view.watching == name
        if name in found.episodes and ui.button(
            button, "Watch a failing episode", chosen=chosen, font=theme.SMALL
        ):
            view.watch(found.result, name, found.episodes[name])


def draw_plot(form: Form, found: Explanation, name: str, view: LiveView, area: Rect) -> None:
    target, snapshot = found.targets[name], view.arena.snapshot
    now = snapshot.progress if view.watching and snapshot.episode == target.episode else None
    level = found.activity.level
    form.ui.memo(
        f"plot of {name}",
        (id(target), area, now),
        partial(target_plot.draw_target, form.ui, area, level, target, now),
    )


def _coloured(heat: NDArray[np.float64]) -> NDArray[np.float64]:
    """A camp's few hottest tiles would leave all else cold, so those are cut off."""
    warm = heat[heat > 0]
    usual, hottest = np.quantile(warm, (0.5, 0.98)) if len(warm) else (1, 1)
    shares = np.interp(heat, (0, usual, hottest), (0, USUAL_HEAT, 1)) if hottest > usual else heat / hottest
    return np.dstack([np.interp(shares, np.linspace(0, 1, len(RAMP)), channel) for channel in RAMP.T])


def _caption(found: Explanation, kind: Heat, side: str, total: float) -> str:
    level, scale = found.activity.level, f"Brighter is more, over {found.activity.episodes} test episodes."
    if kind == "fights":
        return f"{total:,.1f} hits dealt or taken an episode. {scale}" if total else "There are no hits."
    if kind == "loses":
        return (
            f"Loot worth {total:,.1f} is spilt or raided an episode. {scale}" if total else "No loot is lost."
        )
    if side == EVERYONE or not level.uses_map_rules:
        return scale
    said = dict(zip(level.ogres, found.activity.sentences(), strict=True))
    return " ".join(words for name, words in said.items() if name in level.ogres_under(side))
