import pytest
from pydantic import ValidationError

from ogrefield.level import Level, LevelError, dump_level, load_level, parse_any_level, parse_level
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.sections.formula import read_formula
from ogrefield.level.sections.section import BATCH

SOLO = "ogres: {a: }\n"
CROSSING = "kind: crossing\nogres: {a: {start: 0, goal: 8}, b: {start: 2, goal: 6}}\n"
DEFECTOR = "{defects: {from: g0, to: g1, when: score > 3}}"
LONG_SUM = "+".join("a" * 250)


def named_ogres(count, entry=""):
    return "ogres:\n" + "".join(f"  o{index}: {entry}\n" for index in range(count))


def crowd(count, more=""):
    return f"ogres: {{a: {{count: {count}, {more}}}}}\n"


def groups(listings, combine="sum"):
    lines = (f"  g{n}: {{combine: {combine}, members: [{listed}]}}\n" for n, listed in enumerate(listings))
    return "groups:\n" + "".join(lines)


def names(count, stem="o", first=0):
    return ", ".join(f"{stem}{index}" for index in range(first, first + count))


def diamond(depth, width):
    """Every group lists all those of the floor below, so there are width ** depth paths."""
    floors = ["a", *(names(width, "g", floor * width) for floor in range(depth - 1))]
    return groups(listed for listed in floors for _ in range(width))


def formulas(count):
    return f"groups:\n  g: &long {{formula: {LONG_SUM}}}\n" + "".join(
        f"  g{n}: *long\n" for n in range(count - 1)
    )


def tower(depth, bottom):
    return groups([bottom, *(f"g{floor}" for floor in range(depth - 1))])


def square_map(side):
    return "map: |\n" + f"  {'.' * side}\n" * side


def aliases(levels, width):
    lines = (f"x{n}: &x{n} [{', '.join([f'*x{n - 1}'] * width)}]\n" for n in range(1, levels))
    return "x0: &x0 [1]\n" + "".join(lines)


PAST_THE_LIMITS = {
    "brackets": ("ogres: " + "[" * 200_000, "nested more than 32"),
    "dashes": ("- " * 200_000, "nested more than 32"),
    "nested aliases": (aliases(2000, 1), "nested more than 32"),
    "multiplied aliases": (aliases(20, 9), "450,000"),
    "directives": ("".join(f"%TAG !t{n}! x\n" for n in range(2000)) + "---\n" + SOLO, "%TAG"),
    "long name": (f"ogres: {{{'x' * 101}: }}", "100 characters"),
    "long number": (f"ogres: {{a: {{count: {'9' * 9000}}}}}", "ogres.a.count"),
    "counted ogres": ("ogres: {a: {count: 20000}, b: }", "20,001 ogres"),
    "named ogres": (named_ogres(20_001), "20,001 ogres"),
    "pickups": (SOLO + "pickups: {count: 100001, spacing: 0}", "at most 100000"),
    "groups": (SOLO + groups(["a"] * 5001), "5,001 groups"),
    "members": (named_ogres(61) + groups([names(61)] * 1000), "60,000"),
    "depth": (SOLO + tower(65, "a"), "64 levels"),
    "great depth": (SOLO + tower(5000, "a"), "64 levels"),
    "pairs": (crowd(20_000) + groups(["a"] * 101), "2,020,000 pairs"),
    "paths": (crowd(100) + diamond(30, 30), "2,613,000 pairs"),
    "paths after defecting": (
        "ogres: {a: {count: 19999, defects: {from: g0, to: g1, when: score}}, b: }\n"
        + groups(["a", "b"] + ["g1"] * 99),
        "2,019,999 pairs",
    ),
    "lists": ("x: [" + "[]," * 100_000 + "]", "100,000 lists and maps"),
    "documents": ("---\n" * 100_001, "100,000 lists and maps"),
    "merges within merges": ("x: " + "{<<: " * 30 + "{" + names(15_000) + "}" * 31, "450,000"),
    "keys": (f"ogres: {{a: {{{names(51)}}}}}", "ogres.a has 51 keys"),
    "title": (SOLO + "title: " + "x" * 1001, "1,000 characters"),
    "about": ("kind: tavern\nabout: " + "x" * 10_001, "10,000 characters"),
    "formulas": (SOLO + formulas(802), "400,000"),
    "conditions": (named_ogres(802, f"{{defects: {{when: {LONG_SUM}}}}}"), "400,000"),
    "a crossing's formulas": (CROSSING + formulas(802), "400,000"),
    "a crossing's groups": (CROSSING + groups(["a"] * 21), "the limit is 20"),
    "size when saved": (
        "ogres:\n" + "".join(f"  {chr(0x1F479) * 95}{n}:\n" for n in range(3500)),
        "too large to save",
    ),
    "ogres within the clearance": (crowd(1001) + "pickups: {clearance: 20000}", "1,001 ogres"),
    "ogres in a crossbow's range": (crowd(2000) + "crossbows: {range: 2000}", "field.size to 5014 or more"),
    "ogres in company": (
        crowd(1001, "traits: {shy: 1}") + "field: {size: 160}",
        "ogres.a.traits looks 200 m",
    ),
    "pickups within the clearance": (
        SOLO + "pickups: {count: 10001, spacing: 0}\nfield: {size: 10}",
        "10,001 pickups",
    ),
    "updates to groups": (SOLO + groups(["a"] * 1000) + "episode: {actions: 1000001}", "to 1000000 or less"),
    "the clock": (SOLO + "episode: {actions: 20000000}", "on the game's clock"),
    "the clock, with stuns": (
        SOLO + "episode: {actions: 200000}\ncrossbows: {stun: 3600}",
        "to 137061 or less",
    ),
    "weights": (SOLO + "learning: {preset: deep, width: 7072}", "50,000,000 weights"),
    "batch": (SOLO + "learning: {preset: deep, width: 256, batch: 1000000}", "250,000,000"),
    "worlds": (SOLO + "learning: {preset: deep, width: 2048, worlds: 16384}", "20,000,000"),
    "small field": (SOLO + "field: {size: 9}", "at least 10"),
    "large field": (SOLO + "field: {size: 20001}", "at most 20000"),
    "actions": ("ogres: {a: {count: 5}}\nepisode: {actions: 10000001}", "actions to 10000000 or less"),
    "seconds": ("ogres: {a: {speed: 10}}\nepisode: {seconds: 1e308}", "seconds to 2500000 or less"),
    "a wide map": (SOLO + "map: " + "." * 7_000_000, "256 a side"),
    "a tall map": (SOLO + "map: |\n" + "  ..\n" * 1_000_000, "256 a side"),
    "ogres on a map": (crowd(2001) + square_map(256), "on a map is 2,000"),
    "kinds of pickup": (SOLO + f"pickups: {{kinds: {{{names(17)}}}}}", "16"),
    "stars": (
        SOLO + f"goal: {{win: a > 1, stars: {{{', '.join(f's{n}: a > {n}' for n in range(40))}}}}}",
        "is 4",
    ),
    "orders": (SOLO + square_map(9) + f"orders: {{{names(40)}}}", "the limit is 6"),
}
AT_THE_LIMITS = {
    "ogres and pairs": crowd(20_000) + groups(["a"] * 100),
    "groups": SOLO + groups(["a"] * 5000),
    "depth": SOLO + tower(64, "a"),
    "paths": crowd(2) + diamond(64, 30),
    "formulas": SOLO + formulas(801),
    "a tight crowd": crowd(1000) + "field: {size: 10}\npickups: {spacing: 0, count: 10000}",
    "density": SOLO + "pickups: {count: 35}",
    "density at half the spacing": SOLO + "pickups: {count: 140, spacing: 10}",
    "no spacing": SOLO + "pickups: {count: 100000, spacing: 0, clearance: 0}\nfield: {size: 20}",
    "seconds": "ogres: {a: {speed: 10}}\nepisode: {seconds: 2500000}",
    "a map and its ogres": crowd(2000) + square_map(256),
}


@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_past_a_limit_the_refusal_names_it(case):
    text, words = PAST_THE_LIMITS[case]
    with pytest.raises(LevelError, match=words):
        parse_any_level(text)


@pytest.mark.parametrize("case", AT_THE_LIMITS)
def test_at_a_limit_a_level_loads(case):
    assert parse_level(AT_THE_LIMITS[case]).ogre_count > 0


def test_a_huge_file_is_refused(tmp_path):
    file = tmp_path / "huge.yaml"
    with file.open("wb") as huge:
        huge.truncate(8_000_001)
    with pytest.raises(LevelError, match="8 MB"):
        load_level(file)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        (["title=x"] * 201, "200 times"),
        (["about=" + "x" * 9000] * 6, "50,000 characters"),
        (["ogres={a: &alike {}, b: *alike}"], "no aliases"),
    ],
)
def test_overrides_have_limits_too(overrides, words):
    with pytest.raises(LevelError, match=words):
        parse_level(SOLO, overrides=overrides)


def test_an_oversized_map_is_refused_before_each_override_copies_it():
    with pytest.raises(LevelError, match=r"line 3: groups\.g0\.members has 60,001 entries"):
        parse_level(SOLO + groups([names(60_001)]), overrides=["groups.g0.members.a=1"] * 200)


def test_ten_thousand_named_ogres_load_under_32_levels_of_groups():
    level = parse_level(named_ogres(10_000) + tower(32, names(10_000)))
    assert len(level.ogres_under("g31")) == level.ogre_count == 10_000


def test_the_largest_named_crowd_can_be_saved_with_its_traits():
    level = parse_level(named_ogres(20_000, "{traits: {lazy: 1}}") + groups([names(20_000)]))
    assert parse_level(dump_level(level)) == level


def test_thousands_of_defectors_and_groups_are_checked_without_pairing_them_all():
    sides = groups([names(3000), "a"]) + "".join(
        f"  m{n}: {{combine: average, members: [a]}}\n" for n in range(3000)
    )
    level = parse_level(named_ogres(3000, DEFECTOR) + "  a:\n" + sides)
    assert cautions(level) == []


def test_validation_stops_early_in_a_flood_of_errors():
    with pytest.raises(ValidationError) as caught:
        Level.model_validate(
            {"ogres": {f"o{n}": {"speed": "x"} for n in range(3 * BATCH)}, "learning": {"without": ["x"] * 9}}
        )
    assert caught.value.error_count() == BATCH + 1


def test_an_error_in_a_late_batch_is_found_at_its_line():
    with pytest.raises(LevelError, match=f"line {2 * BATCH + 2}: ogres.last.speed"):
        parse_level(named_ogres(2 * BATCH) + "  last: {speed: x}")


def test_the_deepest_formula_is_read_however_deep_its_caller_is():
    def read_from(depth):
        return read_from(depth - 1) if depth else read_formula("-" * 499 + "a")

    assert read_from(600) == (("name", "a"), *[("negate", None)] * 499)
