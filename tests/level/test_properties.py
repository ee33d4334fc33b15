import contextlib
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.level import LevelError, dump_level, parse_level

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


SAMPLE = """\
title: Sample
field: {size: 200}
episode: {seconds: 30}
crossbows: {stun: 1}
ogres:
  a: &alike {count: 2, colour: red}
  b: {<<: *alike, speed: 0.5}
groups:
  g: {combine: sum, members: [a]}
  h:
    combine: less
    members: {g: 2, b: 1}
learning: {alpha: 0.1}
"""
KEYS = """version kind title field size pickups count spacing episode actions seconds crossbows ogres a b
colour color speed control groups g h combine members ratio learning preset lambda episodes"""
SCRAPS = [*"[]{}:,-?#&*!|>%'\"\t\n\0 ", ": ", "<<: ", "*alike", "---\n", "1e999", "\ud800", *AWKWARD]
keys = st.sampled_from(KEYS.split())
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys | texts, inner, max_size=3),
    max_leaves=6,
)
PATHS = ["", "ogres.", "ogres.a.", "groups.", "groups.g.", "groups.h.members.", "episode.", "learning."]
overrides = st.text() | st.builds(
    "{}{}={}".format, st.sampled_from(PATHS), keys | texts, values.map(as_yaml) | st.sampled_from(SCRAPS)
)


def loads_or_is_refused(text, overrides=()):
    with contextlib.suppress(LevelError):
        dump_level(parse_level(text, overrides=overrides))


@QUICK
@given(st.lists(st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 9), st.sampled_from(SCRAPS) | keys)))
def test_damaged_text_raises_only_level_errors(edits):
    text = SAMPLE
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
        loads_or_is_refused(text)


@QUICK
@given(st.lists(overrides, min_size=1, max_size=3))
def test_wrong_values_raise_only_level_errors(overrides):
    loads_or_is_refused(SAMPLE, overrides)


@QUICK
@given(st.binary() | values.map(as_yaml))
def test_arbitrary_files_raise_only_level_errors(content):
    loads_or_is_refused(content)
