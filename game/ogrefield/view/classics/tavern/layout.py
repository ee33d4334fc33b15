"""Where things lie on the board, in its own units, from its middle. Side 0 sits at the near edge, -y."""

from ogrefield.classics.tavern.rules import BAR, OFF, facing

METRES = 0.335  # in a unit
TABLE_TOP = 1.55  # metres above the floor
FLOOR = 0.3  # of the board, above the table
WALL = 0.34  # above the board's floor
POINT_WIDTH, BAR_WIDTH, TRAY_WIDTH, DIVIDER = 1.2, 1.3, 1.4, 0.35
RIM = 0.8  # near and far, where the numbers are
EDGE = BAR_WIDTH / 2 + 6 * POINT_WIDTH
TRAY = EDGE + DIVIDER + TRAY_WIDTH / 2
HALF_WIDTH, HALF_DEPTH = EDGE + 2 * DIVIDER + TRAY_WIDTH, 6.2
CHECKER_RADIUS, CHECKER_HEIGHT = 0.55, 0.27
ROW = 5  # checkers along a point; more go on top, each layer one shorter

Spot = tuple[float, float, float]


def column(side: int, place: int) -> tuple[float, int]:
    """The x of one of that side's places, and its half of the board: -1 near, 1 far."""
    own_half = 1 if side else -1
    if place in (OFF, BAR):
        return (TRAY, own_half) if place == OFF else (0.0, -own_half)
    from_right = place - 1 if place <= 12 else 24 - place
    x = EDGE - (from_right + 0.5) * POINT_WIDTH - BAR_WIDTH * (from_right >= 6)
    return x, own_half if place <= 12 else -own_half


def spot(side: int, place: int, index: int) -> Spot:
    """The middle of a place's checker, counting from 0."""
    x, half = column(side, place)
    if place == OFF:
        return x, half * (HALF_DEPTH - (index + 0.6) * CHECKER_HEIGHT * 1.12), CHECKER_RADIUS
    layer = 0
    while index >= ROW - layer:
        index, layer = index - (ROW - layer), layer + 1
    along, height = (2 * index + layer + 1) * CHECKER_RADIUS, (layer + 0.5) * CHECKER_HEIGHT
    return (
        (x, half * (0.6 + along), WALL + height) if place == BAR else (x, half * (HALF_DEPTH - along), height)
    )


def label_spot(place: int) -> Spot:
    """On the rim, at one of side 0's places."""
    x, half = column(0, place)
    return x, half * (HALF_DEPTH + RIM / 2), WALL


def place_at(x: float, y: float) -> int | None:
    """By side 0's numbers."""
    if abs(y) > HALF_DEPTH + RIM or not -EDGE < x < HALF_WIDTH:
        return None
    if abs(x) < BAR_WIDTH / 2:
        return BAR
    if x > EDGE:
        return OFF
    point = min(range(1, 13), key=lambda near: abs(column(0, near)[0] - x))
    return point if y < 0 else facing(point)
