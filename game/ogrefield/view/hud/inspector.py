"""One ogre's mind: what it senses, what each action is worth to it, and what it was last paid."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.level.sections.formula import MEASURES
from ogrefield.training.activity import as_seen
from ogrefield.training.inspection import Inspection
from ogrefield.view.arena import Arena
from ogrefield.view.bindings import ERRANDS
from ogrefield.view.captions import trait_words
from ogrefield.view.numbers import score_text
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import INTENTS, Doing

WIDTH = 276
HEADER = 52
ROW = 19
REFRESH = 0.1  # seconds
MOST_PARTS = 5  # of the reward
BAR = 44
INTENT_WORDS = {
    "home": "Going home",
    "attack": "Going after a rival",
    "raid": "Off to raid a camp",
    "guard": "Guarding its camp",
    "escort": "Escorting a mate",
    "flee": "Fleeing",
    "hold": "Making for a hold",
}

PLAN_WORDS = {name: errand.label.lower() for name, errand in ERRANDS.items()} | {
    "join": "help to lift a chest",
    "raid": "raid the nearest camp",
    "raid the richest": "raid the richest camp",
    "shoot": "shoot a rival",
}
ORDINAL_WORDS = {"second ": "2nd ", "third ": "3rd "}
ALTERNATIVES = 5


class Row(NamedTuple):
    label: str
    value: float | None = None  # None for a heading
    bar: float | None = None  # from 0 to 1
    lit: bool = False


class Inspector:
    def __init__(self) -> None:
        self._shown: tuple[object, int] | None = None
        self._age = 0.0
        self._rows: list[Row] = []
        self._activity = ""

    def draw(self, ui: Ui, arena: Arena, ogre: int, bottom: float, dt: float) -> Rect:
        """At the top right, reaching no lower than `bottom`. Leaves room for a button at its foot."""
        self._age += dt
        if self._age >= REFRESH or self._shown != (arena.feed, ogre):
            self._age, self._shown = 0.0, (arena.feed, ogre)
            self._rows = (
                list(_rows(arena.match.inspect(ogre), arena.level.uses_map_rules)) if arena.match else []
            )
            self._rows[:0] = _character(arena, ogre)
            self._activity = _activity(arena, ogre)
        frame = HEADER + theme.PADDING + (38 if arena.match else 0)
        rows = self._rows[: int((bottom - theme.MARGIN - frame) // ROW)]
        rect = Rect(ui.window.right - theme.MARGIN - WIDTH, theme.MARGIN, WIDTH, frame + len(rows) * ROW)
        inside = ui.panel(rect)
        colour = theme.vivid(arena.colours[ogre].tolist())
        ui.dot((inside.x + 6, inside.y + 8), 6, colour)
        score = f"score {score_text(arena.snapshot.scores[ogre])}"
        name, room = arena.cast.name_of(ogre), inside.width - 45
        font = theme.HEADING if ui.measure(name, theme.HEADING) <= room else theme.LABEL
        ui.text(name, (inside.x + 19, inside.y + 8), font, room=room)
        ui.text(score, (inside.right, inside.y + 31), theme.SMALL, align=RIGHT)
        room = inside.width - ui.measure(score, theme.SMALL) - theme.GAP
        ui.text(self._activity, (inside.x, inside.y + 31), theme.SMALL, theme.MUTED, room=room)
        ui.memo("inspector", (rect, tuple(rows)), lambda: _draw_rows(ui, inside.below(HEADER - 10), rows))
        return rect


def _activity(arena: Arena, ogre: int) -> str:
    snapshot = arena.snapshot
    doing, target = Doing(snapshot.doing[ogre]), snapshot.target[ogre]
    if doing == Doing.SHOOTING and snapshot.victim[ogre] >= 0:
        return f"Shooting at {arena.cast.name_of(int(snapshot.victim[ogre]))}"
    if doing == Doing.STRIKING and snapshot.victim[ogre] >= 0:
        return f"Clubbing {arena.cast.name_of(int(snapshot.victim[ogre]))}"
    if doing == Doing.LIFTING:
        return "Waiting for help to lift"
    intent = INTENTS[as_seen(snapshot.intents, snapshot.loads)[ogre]] if snapshot.intents[ogre] >= 0 else ""
    if doing in (Doing.STANDING, Doing.WALKING) and intent in INTENT_WORDS:
        return INTENT_WORDS[intent]
    if doing == Doing.STUNNED or target < 0:
        return doing.name.capitalize()
    names = [f"{name}," for name in arena.level.pickups.kinds] or ["a pickup"]
    metres = math.dist(snapshot.pickups[target], arena.positions[ogre])
    return f"Target: {[*names, 'spilt loot,'][snapshot.kinds[target]]} {metres:.0f} m away"


def _record(arena: Arena, ogre: int) -> Iterator[Row]:
    """What it carries, and the measures that the level gives it a way to earn."""
    level, snapshot = arena.level, arena.snapshot
    if not (level.camps or level.holds or level.clubs):
        return
    armed = level.clubs or level.crossbows
    in_play = {"hits": armed, "hurt": armed, "stolen": level.camps, "held": level.holds}
    yield Row("In this episode")
    if arena.cast.camp_of(snapshot, ogre) is not None:
        load = float(snapshot.loads[ogre])
        yield Row("in its sack", load, load / arena.cast.record_of(ogre).carry)
    totals = zip(MEASURES, snapshot.measures[ogre].tolist(), strict=True)
    yield from (Row(measure, total) for measure, total in totals if in_play.get(measure))


def _character(arena: Arena, ogre: int) -> Iterator[Row]:
    entry = arena.cast.record_of(ogre)
    yield from _record(arena, ogre)
    if entry.traits and trait_words(entry):
        yield Row("Its character")
        yield from (Row(trait.replace("_", " "), weight) for trait, weight in entry.traits if weight)
    if move := entry.defects:
        has_gone = arena.snapshot.defected[ogre]
        yield Row(f"Went over to {move.to}" if has_gone else f"Will go over to {move.to} when")
        yield from [Row(move.when)] * (not has_gone)


def _values(mind: Inspection) -> Iterator[Row]:
    yield Row("What each action is worth")
    low, high = (pick(option.value for option in mind.options) for pick in (min, max))
    low = min(low, 0)
    for option in mind.options:
        yield Row(option.name, option.value, (option.value - low) / (high - low or 1), option.chosen)


def _plans(mind: Inspection) -> Iterator[Row]:
    """The one that it chose, and the next best, by how much less it thinks that each is worth."""
    chosen, *others = sorted(mind.options, key=lambda option: (not option.chosen, -option.value))
    spread = max(chosen.value - min(option.value for option in mind.options), 1e-9)
    yield from (Row("It has chosen to"), Row(_plan_words(chosen.name), lit=True))
    yield Row("Or else, for so much less")
    shortfalls = [(option.name, option.value - chosen.value) for option in others]
    rows = [Row(_plan_words(name), less, 1 + less / spread) for name, less in shortfalls]
    yield from [*rows, *[Row("")] * ALTERNATIVES][:ALTERNATIVES]


def _plan_words(action: str) -> str:
    if action in PLAN_WORDS:
        return PLAN_WORDS[action]
    ordinal, is_pickup, kind = action.partition("nearest ")
    return f"fetch the {ORDINAL_WORDS.get(ordinal, ordinal)}nearest {kind}" if is_pickup else action


def _rows(mind: Inspection, on_a_map: bool) -> Iterator[Row]:
    if mind.control != "learn":
        yield Row("Steered by you" if mind.control == "player" else f"Follows the script: {mind.control}")
        return
    if not mind.options:
        yield Row("Its thoughts show at its next move")
        return
    yield from _plans(mind) if on_a_map else _values(mind)
    yield Row("Its last reward")
    parts = sorted(mind.reward_parts, key=lambda part: (part[0] is not None, -abs(part[1])))
    for group, part in parts[:MOST_PARTS]:
        yield Row("its own" if group is None else f"from {group}", part)
    if parts[MOST_PARTS:]:
        yield Row("from other groups", sum(part for _, part in parts[MOST_PARTS:]))
    yield Row("in all", mind.reward, lit=True)
    yield Row("What it senses")
    chosen = next((option.features for option in mind.options if option.chosen), {})
    yield from (Row(name, value) for name, value in mind.senses.items())
    # The rest describe the action that it chose. Padding keeps the panel from jumping as they come and go.
    felt = [Row(name, value) for name, value in chosen.items() if value]
    yield from [*felt, *[Row("")] * 5][: 5 if chosen else 0]


def _draw_rows(ui: Ui, area: Rect, rows: list[Row]) -> None:
    for index, row in enumerate(rows):
        y = area.y + (index + 0.5) * ROW
        if row.value is None:
            font, ink = (theme.LABEL, theme.GOLD) if row.lit else (theme.Font(13, True), theme.WHITE)
            ui.text(row.label, (area.x + 6 * row.lit, y + 2), font, ink, room=area.width)
            continue
        colour = theme.GOLD if row.lit else theme.MUTED
        room = area.width - 50 - (0 if row.bar is None else BAR + 4)
        ui.text(row.label, (area.x + 6, y), theme.SMALL, colour, room=room)
        ui.text(
            f"{round(row.value, 2) + 0.0:.2f}".replace("-", "−"), (area.right, y), theme.SMALL, colour, RIGHT
        )
        if row.bar is not None:
            ui.bar(Rect(area.right - 42 - BAR, y - 3, BAR, 6), row.bar, colour)
