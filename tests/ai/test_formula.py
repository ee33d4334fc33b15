import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ogrefield.level.sections.formula import read_formula
from ogrefield_ai.groups.formula import Assembler, Operation, run


def work_out(text, **scores):
    assembler = Assembler()
    bounds = assembler.add(read_formula(text), list(scores).index)
    machine = assembler.machine()
    for step in machine.steps:
        if step.operation == Operation.NAME:
            step.value = list(scores.values())[step.source]
    return run(machine, *bounds)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-abs(a - 2 * b)", -1),
        ("a - b - 1", 3),
        ("2 * a ^ 2", 98),
        ("−a × b ÷ 2", -10.5),
        ("min(a, b, 5) + MAX(a, b)", 10),
        ("sqrt(a + 2)", 3),
        ("'a' / \"b\"", 7 / 3),
        ("a > b and not b >= 4", 1),
        ("a < b or a == 6", 0),
        ("a / 0 + sqrt(-a) + (-a) ^ 0.5 + 0 ^ -1", 0),
        ("a ^ 300", 1e9),
    ],
)
def test_with_seven_and_three(text, expected):
    assert work_out(text, a=7, b=3) == pytest.approx(expected)


SUMS = st.recursive(
    st.sampled_from(["a", "b", "2", "0.5"]),
    lambda part: (
        st.builds(
            "({} {} {})".format, part, st.sampled_from(["+", "-", "*", "<", "<=", ">", ">=", "=="]), part
        )
        | st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), part, part)
        | st.builds("{}({})".format, st.sampled_from(["abs", "-"]), part)
    ),
    max_leaves=8,
)


@given(SUMS, st.integers(0, 9), st.integers(0, 9))
def test_it_agrees_with_python(text, a, b):
    assert work_out(text, a=a, b=b) == pytest.approx(float(eval(text, {"a": a, "b": b})))


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("__import__('os').getcwd()", "can't be used"),
        ("a.b", "can't be used"),
        ("[a for a in b]", "can't be used"),
        ("0,5 * a", "decimals with a point"),
        ("2a", "write \\* to multiply"),
        ("abs(a, b)", "wrong number"),
        ("a * 1e999", "too large"),
        ("a < b < 3", "two values at a time"),
        ("(" * 240 + "a" + ")" * 240, "brackets|too deeply"),
        ("a+" * 300 + "a", "Shorten"),
    ],
)
def test_anything_else_is_refused_with_a_remedy(text, remedy):
    with pytest.raises(ValueError, match=remedy):
        read_formula(text)


@settings(max_examples=500)
@given(
    st.lists(
        st.sampled_from([*"ab12.,()+-*/^<>='\" \n\0\\#é", "abs", "min", " and ", "not ", "e9", "j"])
    ).map("".join)
)
def test_any_text_is_refused_or_gives_a_finite_number(text):
    try:
        names = {operand for kind, operand in read_formula(text) if kind == "name"}
    except ValueError:
        return
    assert math.isfinite(work_out(text, **dict.fromkeys(names, 3)))
