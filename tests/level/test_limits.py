import time

import pytest

from game.level import LevelError, load_level, parse_level

SOLO = "ogres: {a: }\n"


def named_ogres(count):
    return "ogres:\n" + "".join(f"  o{index}: {{speed: 1.5}}\n" for index in range(count))


def tower(depth, bottom):
    floors = "".join(f"  g{floor}: {{combine: sum, members: [g{floor - 1}]}}\n" for floor in range(1, depth))
    return f"groups:\n  g0: {{combine: sum, members: [{bottom}]}}\n{floors}"


def row_of_groups(count, members="a"):
    return "groups:\n" + "".join(
        f"  g{index}: {{combine: sum, members: [{members}]}}\n" for index in range(count)
    )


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
    "groups": (SOLO + row_of_groups(5001), "5,001 groups"),
    "members": (named_ogres(61) + row_of_groups(1000, ",".join(f"o{n}" for n in range(61))), "60,000"),
    "depth": (SOLO + tower(65, "a"), "64 levels"),
    "great depth": (SOLO + tower(5000, "a"), "64 levels"),
    "pairs": ("ogres: {a: {count: 20000}}\n" + row_of_groups(101), "2,020,000 pairs"),
    "small field": (SOLO + "field: {size: 9}", "at least 10"),
    "large field": (SOLO + "field: {size: 20001}", "at most 20000"),
    "actions": ("ogres: {a: {count: 5}}\nepisode: {actions: 10000001}", "actions to 10000000 or less"),
    "seconds": ("ogres: {a: {speed: 10}}\nepisode: {seconds: 1e308}", "seconds to 2500000 or less"),
}
AT_THE_LIMITS = {
    "ogres and pairs": "ogres: {a: {count: 20000}}\n" + row_of_groups(100),
    "groups": SOLO + row_of_groups(5000),
    "depth": SOLO + tower(64, "a"),
    "density": SOLO + "pickups: {count: 35}",
    "density at half the spacing": SOLO + "pickups: {count: 140, spacing: 10}",
    "no spacing": SOLO + "pickups: {count: 100000, spacing: 0, clearance: 0}\nfield: {size: 20}",
    "seconds": "ogres: {a: {speed: 10}}\nepisode: {seconds: 2500000}",
}


@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_past_a_limit_refusal_is_quick_and_names_it(case):
    text, words = PAST_THE_LIMITS[case]
    start = time.process_time()
    with pytest.raises(LevelError, match=words):
        parse_level(text)
    assert time.process_time() - start < 2


@pytest.mark.parametrize("case", AT_THE_LIMITS)
def test_at_a_limit_a_level_loads(case):
    assert parse_level(AT_THE_LIMITS[case]).ogre_count > 0


def test_a_huge_file_is_refused(tmp_path):
    file = tmp_path / "huge.yaml"
    with file.open("wb") as huge:
        huge.truncate(8_000_001)
    with pytest.raises(LevelError, match="8 MB"):
        load_level(file)


def test_ten_thousand_named_ogres_under_32_levels_load_quickly():
    text = named_ogres(10_000) + tower(32, ", ".join(f"o{index}" for index in range(10_000)))
    start = time.process_time()
    level = parse_level(text)
    assert len(level.ogres_under("g31")) == level.ogre_count == 10_000
    assert time.process_time() - start < 2
