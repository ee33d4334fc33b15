import json
import re
import sys

import pytest
import yaml

from ogrefield.level import load_level, parse_level
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.reading.schema import level_schema
from ogrefield.level.starter import STARTER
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
