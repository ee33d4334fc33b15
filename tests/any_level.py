"""Generates levels that the loader accepts, from the ordinary to the extremes of what it allows."""

import numpy as np
import yaml
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from ogrefield.level import LevelError, limits, parse_level

CONTROLS = ["learn", "learn", "learn", "random", "nearest", "uncontested", "polite", "careful", "tactician"]
COMBINES = ["sum", "sum", "average", "balance", "range", "none", "greater", "less", "formula"]
FORMULAS = ["sqrt({0}) - {1} ^ 2 / {0}", "({0} + 9) ^ 999", "1 / ({0} - {1})", "sqrt(-1 - {0}) - 1e300 * {1}"]
CONDITIONS = ["left > 0 or progress > 0.5", "seconds >= 0", "score / left > 1"]
TRAITS = [{"lazy": 3}, {"shy": 3, "high_ground": -3}, {"sociable": 3, "lazy": -1, "high_ground": 3}]


def some(**choices):
    return st.fixed_dictionaries(
        {}, optional={key: st.sampled_from(values) for key, values in choices.items()}
    )


def preset(name, conductor=(False,), **choices):
    learning = some(**choices).map(lambda keys: keys | {"preset": name, "episodes": 3})
    return st.fixed_dictionaries({"learning": learning, "conductor": st.sampled_from(conductor)})


ANY_LEARNER = {"algorithm": ["q-learning"], "exploration": ["softmax"], "temperature": [1e-300, 1e300]}
THESIS = ANY_LEARNER | {
    "nearest": [2, 3],
    "others": ["none", "each", "both"],
    "trace_length": [1, 200],
    "task": ["continuing", "collector"],
    "start": ["random", "optimistic"],
    "standing": ["individual"],
    "team_reward": ["own"],
}
# Each kind of learner is compiled apart, with a conductor and without, so the usual run keeps to a few.
USUAL = preset("default", (False, True), **ANY_LEARNER) | preset("thesis-table", **THESIS)
BOWS = [True, {"stun": 0, "reload": 0, "range": limits.LARGEST_FIELD}, {"stun": 3600}]
# Always with a mechanic, since a level with none has a loop of its own to compile.
FEWEST = st.builds(
    lambda keys, bows: keys | {"crossbows": bows},
    preset("default", (True,), **ANY_LEARNER) | preset("thesis-table", **THESIS),
    st.sampled_from(BOWS),
)
ON_MAPS = preset("default", (True,), **ANY_LEARNER)
EVERY = (
    USUAL
    | preset("thesis-table", (False, True), **THESIS, values=["tiles"], traces=["accumulating"])
    | preset("thesis-network", (False, True), **THESIS, update=["printed"])
    | preset("deep", (False, True), **ANY_LEARNER, width=[1], depth=[0], worlds=[1], batch=[2])
)


@st.composite
def casts(draw):
    ogre = some(
        count=[1, 2, 5, 40],
        speed=[0.05, 0.7, 10],
        control=CONTROLS,
        colour=["#000000", "#ffffff"],
        crossbow=[False],
        traits=TRAITS,
    )
    ogres = {f"o{index}": draw(ogre) for index in range(draw(st.integers(1, 4)))}
    if draw(st.booleans()):
        ogres["you"] = {"control": "player"}
    groups = {}
    if len(ogres) > 1 and draw(st.booleans()):
        first, second, *_ = ogres
        groups = {
            "left": {"combine": "sum", "members": [first]},
            "right": {"combine": "sum", "members": [second]},
        }
        when = draw(st.sampled_from(CONDITIONS))
        ogres[first] = ogres[first] | {"defects": {"from": "left", "to": "right", "when": when}}
    for index in range(draw(st.integers(0, 4))):
        groups[f"g{index}"] = draw(groups_over([*ogres, *groups]))
    for index in range(draw(st.sampled_from([0, 0, 0, limits.GROUP_DEPTH - 6]))):
        members = {[*ogres, *groups][-1]: 1, [*ogres][-1]: 1}
        groups[f"d{index}"] = {"combine": COMBINES[index % 6], "members": members}
    return {"ogres": ogres, "groups": groups}


@st.composite
def groups_over(draw, candidates):
    combine = draw(st.sampled_from(COMBINES))
    most = 2 if combine in ("greater", "less") else 4
    names = draw(st.lists(st.sampled_from(candidates), min_size=1, max_size=most, unique=True))
    members = {name: draw(st.sampled_from([1, 0, 0.3, limits.WEIGHT])) for name in names}
    group = {"combine": combine, "members": members} | draw(some(ratio=[1e-9, 3, limits.WEIGHT]))
    if combine == "formula":
        group["formula"] = draw(st.sampled_from(FORMULAS)).format(names[0], names[-1])
    return group


@st.composite
def maps(draw, ogres):
    """The keys of a level on a map of random tiles, which may well be cut into pieces."""
    columns, rows = draw(st.sampled_from([(4, 1), (9, 7), (30, 20), (100, 70)]))
    tiles = draw(st.sampled_from([".", "....#~=,^", ".#~", ",^"]))
    random = np.random.default_rng(draw(st.integers(0, 99)))
    grid = random.choice(list(tiles + "ABgH" * (columns < 30)), columns * rows)
    grid[random.choice(len(grid), 4, replace=False)] = list("ABgH")
    kind = some(
        count=[1, 7, 90],
        worth=[1e-6, 2.5, limits.WORTH],
        needs=[2, 100],
        regrows=[True],
        **{"in": ["g", "A"]},
    )
    body = some(size=[0.5, 3], carry=[1e-6, limits.WORTH], start=["A", "H"], club=[False])
    owners = draw(st.lists(st.sampled_from(list(ogres)), max_size=3, unique=True))
    return {
        "map": "\n".join("".join(row) for row in grid.reshape(rows, columns)),
        "field": draw(some(tile=[limits.SMALLEST_TILE, limits.LARGEST_TILE], hills=[0, 100], noise=[0, 1])),
        "pickups": draw(some(spacing=[0, 500], clearance=[0, 500], reach=[1e-9, 500]))
        | {"kinds": {f"k{index}": draw(kind) for index in range(draw(st.integers(1, 4)))}},
        "camps": {name: {"zone": draw(st.sampled_from("AB")), "raids": name != "o1"} for name in owners},
        "holds": draw(st.sampled_from([{}, {"H": 1}, {"H": limits.WORTH, "A": 1e-6}])),
        "clubs": draw(
            st.sampled_from([False, True, {"stun": 0, "reload": 0, "safe": 0, "reach": 500, "spill": 1}])
        ),
        "episode": draw(st.sampled_from([{"actions": 1}, {"actions": 60}, {"seconds": 30}])),
        "ogres": {name: entry | draw(body) for name, entry in ogres.items()},
    }


@st.composite
def levels(draw, learners, on_maps=False):
    widest = limits.LARGEST_FIELD
    level = {
        "field": draw(some(size=[limits.SMALLEST_FIELD, 700, widest], hills=[0, 100], noise=[0, 1])),
        "pickups": draw(
            some(count=[1, 2, 33, 300], spacing=[0, 1], clearance=[0, 500, widest], reach=[1e-9, 50, widest])
        ),
        "episode": draw(
            st.sampled_from([{"actions": 1}, {"actions": 30}, {"seconds": 1e-9}, {"seconds": 8}])
        ),
        "crossbows": draw(st.sampled_from([False, *BOWS])),
    }
    level |= draw(casts()) | draw(learners)
    if on_maps:
        level |= draw(maps(level["ogres"]))
    try:
        return parse_level(yaml.safe_dump(level))
    except LevelError:
        reject()


def check_levels(check, count, learners=USUAL, on_maps=False):
    """The same levels every time."""
    options = settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    options(given(levels(learners, on_maps))(check))()
