import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ogrefield.level import Level, LevelError, dump_level, parse_any_level, parse_level
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.checking.outline import outline
from ogrefield.level.checking.sentences import sentences
from ogrefield.level.checking.workload import count_seats
from ogrefield.level.sections.formula import read_formula
from ogrefield.world.build import level_hierarchy

QUICK = settings(
    max_examples=150, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
AWKWARD = ["no", "1", "010", "1e3", "null", "~", "<<", "a.b", "a: b", "0,5", "#x", " x", "members", "2.000"]
letters = st.characters(exclude_categories=["Cs", "Cc"])
names = st.sampled_from(AWKWARD) | st.text(letters, min_size=1, max_size=6).filter(str.strip)
texts = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs"]), max_size=20)


def some_of(**keys):
    return st.fixed_dictionaries({}, optional=keys)


ogres = some_of(
    count=st.integers(1, 30),
    colour=st.sampled_from(["Red", "gray", "#123456", "#1e3"]),
    speed=st.floats(0.05, 10),
    control=st.sampled_from(["learn", "polite"]),
    crossbow=st.booleans(),
)
sections = some_of(
    title=texts,
    about=texts,
    field=some_of(size=st.floats(160, 20_000), noise=st.floats(0, 1)),
    pickups=some_of(count=st.integers(1, 35), spacing=st.floats(0, 20)),
    episode=some_of(actions=st.integers(1, 999)) | some_of(seconds=st.floats(0.01, 999)),
    crossbows=st.booleans() | some_of(stun=st.floats(0, 9)),
    learning=some_of(preset=st.just("thesis-table"), alpha=st.floats(1e-9, 1)),
)


@st.composite
def levels(draw):
    everyone = draw(st.lists(names, min_size=1, max_size=8, unique=True))
    cast = draw(st.integers(1, len(everyone)))
    groups = {}
    for index in range(cast, len(everyone)):
        members = draw(st.lists(st.sampled_from(everyone[:index]), min_size=1, unique=True))
        combines = ["sum", "average", "balance", "range", None] + ["greater", "less"] * (len(members) == 2)
        weighted = {member: draw(st.floats(0, 100)) for member in members}
        groups[everyone[index]] = {
            "combine": draw(st.sampled_from(combines)),
            "members": draw(st.sampled_from([members, weighted])),
        }
    return draw(sections) | {"ogres": {name: draw(ogres) for name in everyone[:cast]}, "groups": groups}


def as_yaml(data):
    """JSON, with escapes that YAML reads."""
    return "".join(
        c if c.isascii() and c.isprintable() else f"\\U{ord(c):08x}"
        for c in json.dumps(data, ensure_ascii=False)
    )


@QUICK
@given(levels())
def test_a_dumped_level_loads_back_equal_and_in_order(data):
    level = parse_level(as_yaml(data))
    assert list(level.ogres) == list(data["ogres"])
    dumped = dump_level(level)
    again = parse_level(dumped, "another name")
    assert again == level
    assert dump_level(again) == dumped


@st.composite
def hierarchies(draw):
    """With diamonds, and with ogres that defect between the first two groups."""
    defection = {"from": "g0", "to": "g1", "when": "score"}
    cast = {name: draw(some_of(count=st.integers(1, 9), defects=st.just(defection))) for name in "abc"}
    groups = {"g0": {"combine": "sum", "members": list(cast)}, "g1": {"combine": "sum", "members": ["d"]}}
    for index in range(2, draw(st.integers(2, 7))):
        members = draw(st.lists(st.sampled_from([*cast, *groups]), min_size=1, unique=True))
        groups[f"g{index}"] = {"combine": "balance", "members": members}
    return {"ogres": cast | {"d": {}}, "groups": groups}


@settings(QUICK, max_examples=40)
@given(hierarchies())
def test_the_seats_that_are_limited_are_those_that_training_allocates(data):
    level = parse_level(as_yaml(data))
    assert count_seats(level) == len(level_hierarchy(level).seats)


FORAGE = """\
title: Sample
field: {size: 200}
episode: {seconds: 30}
crossbows: {stun: 1}
ogres:
  a: &alike {count: 2, colour: red}
  b: {<<: *alike, speed: 0.5, traits: {shy: 1}}
  c: {defects: {from: i, to: g, when: score > 2}}
groups:
  g: {combine: sum, members: [a]}
  h:
    combine: less
    members: {g: 2, b: 1}
  i: {combine: sum, members: [c]}
  j: {formula: -abs(g - 2 * i)}
learning: {alpha: 0.1, preset: thesis-table}
"""
CROSSING = """\
kind: crossing
grid: {width: 3}
barriers: [{stone: 0, move: up, passes: 0.5}]
ogres: {a: {start: 0, goal: 7, control: detour}, b: {start: 2, goal: 7}}
groups: {g: {combine: sum, members: [a, b]}, h: {formula: g - a}}
learning: {gamma: 0.9}
"""
TAVERN = "kind: tavern\nplies: 1\nlearning: {hidden: 16, lambda: 0.5}\n"
MISSION = """\
clubs: true
ogres: {a: {control: player}, b: }
groups: {g: {combine: sum, members: [a, b]}}
briefing: Go
goal: {win: g > 3, ends: a.hurt > 0, score: gem, stars: {h: seconds < 9}}
orders: {a: , b: {about: Raid, groups: {h: {formula: b.stolen}}}}
"""
COMMAND = """\
ogres: {a: , b: }
goal: a > b
command: {g: {a: , b: {groups: {h: {combine: balance, members: [a, b]}}}}}
"""
SAMPLES = [FORAGE, CROSSING, TAVERN, MISSION, COMMAND]
KEYS = """version kind title field size pickups count spacing episode actions seconds crossbows ogres a b
colour color speed control groups g h combine members ratio learning preset lambda episodes traits shy defects
from to when formula conductor without width grid barriers stone move start goal rewards plies hidden
crossing tavern briefing goal win ends score stars text orders command about"""
SCRAPS = [*"[]{}:,-?#&*!|>%'\"\t\n\0 ", ": ", "<<: ", "*alike", "---\n", "1e999", "\ud800", *AWKWARD]
keys = st.sampled_from(KEYS.split())
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys | texts, inner, max_size=3),
    max_leaves=6,
)
PATHS = ["", "ogres.", "ogres.a.", "groups.", "groups.g.", "groups.h.members.", "episode.", "learning."]
PATHS += ["goal.", "goal.stars.", "orders.", "orders.b.", "orders.b.groups.h.", "command.", "command.g."]
overrides = st.text() | st.builds(
    "{}{}={}".format, st.sampled_from(PATHS), keys | texts, values.map(as_yaml) | st.sampled_from(SCRAPS)
)


def loads_or_is_refused(text, overrides=()):
    """What loads must be fit to explain and to save; what doesn't must be told why."""
    try:
        level = parse_any_level(text, overrides=overrides)
    except LevelError as error:
        assert error.problems and all(problem.message.strip() for problem in error.problems)
        return
    assert parse_any_level(dump_level(level)) == level
    if isinstance(level, Level):
        assert len(list(outline(level))) >= len(level.ogres) + len(level.groups)
        assert all([*sentences(level), *(caution.message for caution in cautions(level))])
    else:
        assert level.summary and all(level.sentences())


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_samples_are_sound_before_they_are_damaged(sample):
    assert parse_any_level(sample).learns


@QUICK
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(SCRAPS) | keys)),
)
def test_damaged_text_loads_or_is_refused(text, edits):
    for share, length, scrap in edits:
        start = int(share * len(text))
        text = text[:start] + scrap + text[start + length :]
        loads_or_is_refused(text)


@QUICK
@given(st.sampled_from(SAMPLES), st.lists(overrides, min_size=1, max_size=3))
def test_wrong_values_load_or_are_refused(sample, overrides):
    loads_or_is_refused(sample, overrides)


@QUICK
@given(st.binary() | values.map(as_yaml))
def test_arbitrary_files_load_or_are_refused(content):
    loads_or_is_refused(content)


TOKENS = [
    *"ab0+-*/^()<>,.'\"#\\\n\r\0 é−",
    "abs(",
    "min(",
    " and ",
    "not ",
    "==",
    "1e9",
    "0.5",
    "'c'",
    "f'{a}'",
]


@QUICK
@given(st.lists(st.sampled_from(TOKENS), max_size=8).map("".join) | st.text())
def test_any_formula_is_refused_or_leaves_one_value_on_the_stack(text):
    loads_or_is_refused(FORAGE, [f"groups.j.formula={as_yaml(text)}"])
    try:
        program = read_formula(text)
    except ValueError as error:
        assert str(error).endswith(".")
        return
    height = 0
    for operation, _ in program:
        height += {"name": 1, "number": 1, "negate": 0, "not": 0, "abs": 0, "sqrt": 0}.get(operation, -1)
        assert height > 0
    assert height == 1
