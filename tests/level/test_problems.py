"""Each refusal gives the file, the line and a remedy."""

import pytest
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ogrefield.level import LevelError, parse_level
from ogrefield.level.reading.document import read_document
from ogrefield.level.reading.remedies import explain
from ogrefield.level.reading.values import plain_data

PAIR = "ogres: {imp: , troll: }\n"
GROUP = PAIR + "groups:\n  g: "


def problems(text):
    with pytest.raises(LevelError) as caught:
        parse_level(text, "mine.yaml")
    return caught.value.problems


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "empty"),
        ("- ogres", 1, "`key: value`"),
        ("title: x", 1, "lacks `ogres`"),
        ("ogres: {}", 1, "at least one"),
        ("Ogres: {a: }", 1, "Did you mean `ogres`"),
        ("ogres:\n  - a", 1, "no dash"),
        ("ogres:\n  a:\n  count: 2", 3, "Indent `count`"),
        ("ogres:\n  a:\ncount: 2", 3, "indentation"),
        ("ogres:\n  a:\n\tcount: 2", 3, "Indent with spaces"),
        ("ogres:\n  a:\n\tcount: 2".encode("utf-16"), 3, "Indent with spaces"),
        ("ogres:\n  a:\n\u00a0\u00a0count: 2", 3, "non-breaking"),
        ("title:\u00a0x\nogres: {a: }", 1, "non-breaking"),
        ("```yaml\nogres: {a: }\n```", 1, "Markdown"),
        (PAIR.encode() + "title: Grün".encode("cp1252"), 2, "UTF-8"),
        ("ogres: {a: {count: 2}\n\ntitle: x", 1, "close the {"),
        (PAIR + "title: Act 1: war", 2, "needs quotes"),
        (PAIR + "---\n" + PAIR, 3, "second document"),
        (PAIR + "title: !!python/name:os.getcwd ''", 2, "plain data"),
        ("ogres: &loop {a: *loop}", 1, "finished `&loop`"),
        ("ogres:\n  imp: {}\n  troll: {}\n  imp: {}", 4, "`imp` is given twice, on lines 2 and 4"),
        ("ogres:\n  '': {}", 2, "Give it a name"),
        ('ogres:\n  "a\\nb": {}', 2, "line breaks"),
        ("ogres:\n  a:\n    speed: 1,25", 3, "write 1.25"),
        ("ogres:\n  a: {speed: 1,25, count: 2}", 2, "write 1.25"),
        (GROUP + "{combine: sum, members: {imp: 0,5}}", 3, "write 0.5"),
        (PAIR + "episode: {actions: 2,000}", 2, "write 2000"),
        (PAIR + "episode: {actions: 2.000}", 2, "2000, or 2"),
        (PAIR + "field: {size: 1,500}", 2, "1.500 or 1500"),
        ("ogres: {a: {count:2}}", 1, "space after the colon"),
        ("ogres: {a: {count: 2.5}}", 1, "whole number"),
        ("ogres: {a: {speed: true}}", 1, "Write a number"),
        ("ogres: {a: {speed: nan}}", 1, "finite"),
        ("ogres: {a: {speed: 11}}", 1, "at most 10"),
        ("ogres: {a: {control: nerest}}", 1, "Did you mean `nearest`"),
        ("ogres:\n  a:\n    color: #00ff00", 3, "in quotes"),
        ("ogres: {a: {colour: \u201c#00ff00\u201d}}", 1, "curly quotes"),
        ("ogres: {a: {colour: 001122}}", 1, '"#001122"'),
        ("ogres: {a: {colour: purpel}}", 1, "Did you mean `purple`"),
        ("ogres: {a: {colour: red, color: blue}}", 1, "Keep one"),
        ("ogres:\n  a: {control: player}\n  b: {control: player}", 3, "only one"),
        ("ogres:\n  a: {control: player, count: 2}", 2, "only one"),
        (PAIR + "version: 2\nnovelty: 1", 2, "newer Ogrefield"),
        (PAIR + "episode: {actions: 5, seconds: 5}", 2, "not both"),
        (PAIR + "crossbows: maybe", 2, "true, false, or a map"),
        (PAIR + "crossbows:\n  stunn: 1", 3, "Did you mean `stun`"),
        (PAIR + "learning:\n  lamda: 0.5", 3, "Did you mean `lambda`"),
        (PAIR + "pickups:\n  count: 36", 3, "pickups.count to 35 or less, or field.size to 163 or more"),
        (PAIR + "field:\n  size: 80", 3, "pickups.count to 8 or less"),
        (GROUP + "{combine: sum, membres: [imp]}", 3, "Did you mean `members`"),
        (GROUP + "{members: [imp]}", 3, "lacks `combine`"),
        (GROUP + "{combine: sum, members: []}", 3, "at least one"),
        (GROUP + "{combine: sum, members: [imp, imp]}", 3, "`imp` is listed 2 times"),
        (GROUP + "{combine: sum, members: [imp: 3]}", 3, "{a: 3, b: 1}"),
        (GROUP + "{combine: sum, members: {imp: -1}}", 3, "at least 0"),
        (GROUP + "\n    combine: sum\n    members:\n    - imp\n    - trolls", 7, "Did you mean `troll`"),
        (GROUP + "{combine: less, members: [imp]}", 3, "exactly two"),
        (GROUP + "{combine: less, members: [imp, troll], ratio: 0}", 3, "more than 0"),
        (GROUP + "{combine: sum, members: [g]}", 3, "g -> g"),
        (PAIR + "groups:\n  imp: {combine: sum, members: [troll]}", 3, "both an ogre and a group"),
    ],
)
def test_one_mistake_gets_one_remedy(text, line, words):
    (problem,) = problems(text)
    assert str(problem).startswith(f"mine.yaml, line {line}: ")
    assert words in problem.message


def test_a_cycle_is_shown_from_group_to_member():
    links = "".join(f"  {a}: {{combine: sum, members: [{b}]}}\n" for a, b in ("xy", "yz", "zx"))
    (problem,) = problems(PAIR + "groups:\n" + links)
    assert "x -> y -> z -> x" in problem.message


def test_problems_of_every_kind_come_at_once_in_file_order():
    found = problems("""\
pickups: {count: 900}
ogres:
  imp: {speed: fast}
  troll: {}
  troll: {}
groups:
  a: {combine: summ, members: [imp, b]}
  b: {combine: sum, members: [a]}
  c: {combine: sum, members: [trol]}
learning: {alpha: -1}
""")
    expected = [(1, "fit"), (3, "fast"), (5, "twice"), (7, "summ"), (7, "cycle"), (9, "trol"), (10, "alpha")]
    assert [problem.line for problem in found] == [line for line, _ in expected]
    assert all(words in problem.message for problem, (_, words) in zip(found, expected, strict=True))


def test_a_broken_setting_brings_no_false_alarms():
    (problem,) = problems(PAIR + "field: {size: huge}\npickups: {count: 900}")
    assert problem.line == 2


def test_a_flood_of_problems_is_cut_short():
    with pytest.raises(LevelError) as caught:
        parse_level("ogres:\n" + "".join(f"  o{index}: {{speed: x}}\n" for index in range(500)))
    lines = str(caught.value).splitlines()
    assert len(lines) == 101
    assert "more problems" in lines[-1]


def test_any_model_s_errors_are_traced_and_reworded():
    class Schedule(BaseModel):
        model_config = ConfigDict(extra="forbid")
        start: int

        @model_validator(mode="after")
        def _refuse(self):
            raise ValueError("Start earlier.")

    class Novel(BaseModel):
        layers: tuple[int, ...]
        either: int | list[int]
        schedule: Schedule
        rate: float = Field(lt=1)

    root, _ = read_document(b"layers: [1, x]\neither: y\nschedule: {start: 1}\nrate: 2")
    with pytest.raises(ValidationError) as caught:
        Novel.model_validate(plain_data(root))
    assert [(fault.path, fault.message) for fault in explain(caught.value.errors(), root)] == [
        (("layers", 1), "layers can't be `x`. Write a whole number."),
        (("either",), "either can't be `y`. Write a whole number."),
        (("schedule",), "schedule: Start earlier."),
        (("rate",), "rate can't be `2`. It must be less than 1."),
    ]
