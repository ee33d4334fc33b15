"""Signs over the map: what each hoard is worth, and how many more must come to lift a chest."""

from collections import Counter

import numpy as np

from ogrefield.view.arena import Arena
from ogrefield.view.numbers import score_text
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import Doing

MOST_SIGNS = 12
HOARD_HEIGHT, CHEST_HEIGHT = 10.0, 6.5  # metres above the ground


def draw_signs(ui: Ui, arena: Arena) -> None:
    snapshot, plan = arena.snapshot, arena.scene.landscape.plan
    signs = []  # the place, the text and the colour
    if len(plan.camps) <= MOST_SIGNS:
        hoards = zip(arena.scene.hoard_positions.tolist(), snapshot.hoards.tolist(), plan.camps, strict=True)
        signs = [
            ((x, y, z + HOARD_HEIGHT), score_text(worth), (*camp.colour, 1.0))
            for (x, y, z), worth, camp in hoards
            if not _hides_the_player(arena, x, y)
        ]
    if arena.level.pickups.kinds:
        for row, lifters in list(_waiting(arena).items())[:MOST_SIGNS]:
            x, y = snapshot.pickups[row].tolist()
            place = (x, y, float(arena.scene.height_at(x, y)) + CHEST_HEIGHT)
            signs.append((place, f"{lifters} of {plan.looks[snapshot.kinds[row]].needs} to lift", theme.GOLD))
    if not signs:
        return
    places, ahead = arena.project(np.array([place for place, *_ in signs]))
    for (_, text, colour), (x, y), seen in zip(signs, places.tolist(), ahead, strict=True):
        if seen:
            rect = Rect.around((round(x), round(y)), ui.measure(text, theme.LABEL) + 18, 22)
            ui.box(rect, colour, 11)
            ui.box(rect, theme.WHITE, 11, outline=1.5)
            ui.text(text, rect.centre, theme.LABEL, theme.ink_on(colour), CENTRE)


def _hides_the_player(arena: Arena, x: float, y: float) -> bool:
    """A sign over a place between the player and its camera would."""
    now = arena.camera.now
    east, north = arena.camera.to_field(0, 1)
    return arena.camera.view == "chase" and (x - now.x) * east + (y - now.y) * north < -HOARD_HEIGHT / 2


def _waiting(arena: Arena) -> dict[int, int]:
    """For each pickup's row, the most ogres of any one side that wait there for help."""
    snapshot, sides = arena.snapshot, Counter[tuple[int, object]]()
    for ogre in np.flatnonzero((snapshot.doing == Doing.LIFTING.value) & (snapshot.target >= 0)).tolist():
        camp = arena.cast.camp_of(snapshot, ogre)
        sides[int(snapshot.target[ogre]), arena.colours[ogre].tobytes() if camp is None else camp] += 1
    return {row: lifters for (row, _), lifters in reversed(sides.most_common())}
