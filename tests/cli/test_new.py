import json
import re
import sys

import pytest
import yaml

from ogrefield.level import load_any_level, load_level, parse_level
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.generator import fair_map
from ogrefield.level.reading.load import bundled_files, bundled_missions
from ogrefield.level.reading.schema import level_schema
from ogrefield.level.starter import STARTER, copy_of, write_starter
from ogrefield.paths import LEVELS


@pytest.fixture(scope="module")
def validator():
    checker = pytest.importorskip("jsonschema").Draft7Validator
    checker.check_schema(level_schema())
    return checker(level_schema())


def test_the_starter_loads_and_names_its_schema(ogrefield, tmp_path):
    typed = r'"mine\big #fight.yaml"' if sys.platform == "win32" else "'mine/big #fight.yaml'"
    assert f"ogrefield edit {typed}" in ogrefield("new", "mine/big #fight").stdout
    path = tmp_path / "mine" / "big #fight.yaml"
    level = load_level(path)
    assert (level.title, list(level.ogres), cautions(level)) == ("Big #fight", ["red", "blue"], [])
    schema = path.with_name(re.match(r"# yaml-language-server: \$schema=(\S+)", path.read_text("utf-8"))[1])
    assert json.loads(schema.read_text()) == level_schema()


def test_an_existing_file_is_left_alone(ogrefield, tmp_path):
    (tmp_path / "mine.yaml").write_text("precious")
    assert "exists already" in ogrefield("new", "mine", status=2).stderr
    assert "Give the level a name" in ogrefield("new", "..", status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_the_starters_spare_lines_work():
    level = parse_level(re.sub(r"^# (?=\w+: )", "", STARTER.read_text("utf-8"), flags=re.MULTILINE))
    assert (level.episode.seconds, level.conductor) == (60, True)


def test_the_schema_accepts_every_bundled_level(validator):
    for path in [STARTER, *LEVELS.glob("*.yaml"), *LEVELS.glob("classics/*.yaml")]:
        validator.validate(yaml.safe_load(path.read_bytes()))


@pytest.mark.parametrize(
    "text",
    [
        "ogres: {a: }\ngroups:\nfield:\nlearning:",
        "title: 1984\nogres: {'7': {color: red, traits: }}\ngroups: {g: {combine: sum, members: [7]}}",
        "ogres: {a: {crossbow: 'no'}}\ncrossbows: {stun: 1}\nconductor: 'on'",
        "ogres: {a: , b: }\ngroups: {g: {formula: a - b}}",
    ],
)
def test_the_schema_accepts_the_loaders_shortcuts(validator, text):
    parse_level(text)
    validator.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "text",
    [
        "title: No ogres",
        "ogres: {a: {sped: 2}}",
        "ogres: {a: {count: 0}}",
        "ogres: {a: }\ngroups: {g: {members: [a]}}",
        "ogres: {a: }\ngroups: {g: {combine: balanse, members: [a]}}",
        "kind: tavern\npickups: {count: 3}",
    ],
)
def test_the_schema_marks_slips(validator, text):
    assert not validator.is_valid(yaml.safe_load(text))


def test_every_key_is_explained_in_the_schema():
    unexplained = [
        f"{section}.{key}"
        for section, definition in level_schema()["definitions"].items()
        for key, schema in definition.get("properties", {}).items()
        if not schema.get("description")
    ]
    assert unexplained == []


def test_a_copy_of_any_bundled_level_differs_only_in_its_title(tmp_path):
    for number, (name, original) in enumerate((bundled_files() | bundled_missions()).items()):
        path = write_starter(str(tmp_path / f"copy {number}"), copy_of(name))
        assert load_any_level(path) == load_any_level(original, [f"title=Copy {number}"])
        lines = set(path.read_text("utf-8").splitlines())
        assert [line[:6] for line in original.read_text("utf-8").splitlines() if line not in lines] == [
            "title:"
        ]


def test_a_generated_map_is_the_same_from_either_camp(ogrefield, tmp_path):
    assert "--seed 7" in ogrefield("new", "mine", "--map", "--seed", "7").stdout
    level = load_level(tmp_path / "mine.yaml")
    assert (level.map, level.field.hills, cautions(level)) == (fair_map(7), 0, [])
    assert level.map.strip()[::-1].translate(str.maketrans("AB", "BA")) == level.map.strip()
    spare = re.sub(r"^# (?= *\w+: {)", "", (tmp_path / "mine.yaml").read_text("utf-8"), flags=re.MULTILINE)
    level = parse_level(spare)
    assert (list(level.holds), list(level.pickups.kinds)) == (["H"], ["gem", "chest", "berry"])


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (["--from", "vally"], "Did you mean"),
        (["--from", "hill", "--map"], "either"),
        (["--seed", "1"], "Add --map"),
    ],
)
def test_a_slip_in_the_options_writes_nothing(ogrefield, tmp_path, options, remedy):
    assert remedy in ogrefield("new", "mine", *options, status=2).stderr
    assert not list(tmp_path.iterdir())
