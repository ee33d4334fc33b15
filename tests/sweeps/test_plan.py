import itertools

import pytest

from ogrefield.errors import InputError
from ogrefield.sweeps.plan import plan_sweep

TWO_STUDIES = """
    levels: [1v1]
    seeds: 5
    set: {learning.preset: thesis-table, learning.alpha: 0.5}
    studies:
      short: {quick: 3, set: {learning.episodes: 10}}
      varied:
        levels: 2v2
        first_seed: 7
        seeds: 2
        vary: {learning.alpha: [0.1, 1e-3]}
"""


def test_a_grid_has_every_combination(plan_of):
    plan = plan_of("""
        levels: [1v1, 3v1]
        seeds: 3
        vary:
          ogres.extra: [{count: 2, colour: "#ff0000"}, {colour: navy}]
          match:
            free: {groups.match.combine: none}
            balanced:
    """)
    found = {
        (cell.level.ogre_count, cell.level.ogres["extra"].colour, cell.level.groups["match"].combine)
        for cell in plan.cells
    }
    crowds = [(4, "#ff0000"), (3, "navy"), (6, "#ff0000"), (5, "navy")]
    assert found == {(*crowd, combine) for crowd, combine in itertools.product(crowds, ("none", "balance"))}
    assert all([trial.seed for trial in cell.trials] == [0, 1, 2] for cell in plan.cells)


def test_studies_inherit_and_the_command_line_comes_between_set_and_vary(plan_of):
    short, *varied = plan_of(TWO_STUDIES, overrides=["learning.alpha=0.25", "learning.episodes=30"]).cells
    assert (short.level.learning.values, short.level.learning.alpha, len(short.trials)) == ("table", 0.25, 5)
    assert short.level.learning.episodes == 30
    assert [cell.level.learning.alpha for cell in varied] == [0.1, 0.001]
    assert [(trial.level.ogre_count, trial.seed) for trial in varied[0].trials] == [(4, 7), (4, 8)]


def test_quick_and_only_choose_studies(plan_of):
    def seeds(**options):
        return {cell.study.name: len(cell.trials) for cell in plan_of(TWO_STUDIES, **options).cells}

    assert seeds(quick=True) == {"short": 3}
    assert seeds(only=["varied"]) == {"varied": 2}
    assert len(plan_of("{levels: [solo], seeds: 9}", quick=True).cells[0].trials) == 2
    with pytest.raises(InputError, match="Did you mean `varied`"):
        seeds(only=["vareid"])


def test_equal_runs_are_planned_once(plan_of):
    plan = plan_of("""
        levels: [1v1]
        seeds: 2
        studies:
          first: {vary: {learning.alpha: [0.1, 0.2]}}
          second: {seeds: 3, vary: {learning.alpha: [0.20]}}
    """)
    learning = [trial for trial in plan.trials.values() if trial.level.learns]
    assert len(learning) == 2 + 3
    assert len(plan.trials) - len(learning) == 2 * 3  # two scripts, whatever α is


def test_the_fingerprint_follows_what_is_run_and_not_the_words(plan_of):
    usual = plan_of("levels: [1v1]").fingerprint
    assert plan_of("{levels: [1v1], title: Renamed}").fingerprint == usual
    for change in ("seeds: 5", "tests: 3", "test_episodes: 9", "set: {field.seed: 2}"):
        assert plan_of(f"{{levels: [1v1], {change}}}").fingerprint != usual


def test_a_level_beside_the_sweep_comes_first(plan_of, tmp_path):
    (tmp_path / "solo.yaml").write_text("ogres: {pair: {count: 2}}")
    assert plan_of("levels: [solo.yaml]").cells[0].level.ogre_count == 2


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "The smallest sweep is"),
        ("ogres: {solo: }", 1, "This is a level"),
        ("seeds: 3", 1, "`levels` is missing"),
        ("levels: []", 1, "at least one"),
        ("levels:\n  - 1v1\n  - 3v4", 3, "no such file or bundled level"),
        ("levels: [1v1]\nseed: 3", 2, "Did you mean `seeds`?"),
        ("levels: [1v1]\nseeds: many", 2, "Write a whole number"),
        ("levels: [1v1]\nseeds: 0", 2, "at least 1"),
        ("levels: [1v1]\nlevels: [2v2]", 2, "given twice"),
        ("levels: [1v1]\ntitle: [a]", 2, "should be text"),
        ("levels: [1v1]\nlearning.alpha: 0.1", 2, "go under `set` or `vary`"),
        ("levels: [1v1]\nset: [a]", 2, "should be a map"),
        ("levels: [1v1]\nset:\n\tfield.seed: 1", 3, "Indent with spaces"),
        ("levels: [1v1, 2v2]\nset:\n  learning.alhpa: 0.1", 3, "Did you mean `alpha`?"),
        ("levels: [1v1]\nvary:\n  learning.alpha:\n    - 0.1\n    - 7", 5, "at most 1"),
        ("levels: [1v1]\nvary:\n  learning.alpha: 0.1", 3, "Give a list of values"),
        ("levels: [1v1]\nvary:\n  learning.alpha: [0.1, 0.1]", 3, "twice"),
        ("levels: [1v1]\nvary:\n  pace: {slow: 3}", 3, "should be a map"),
        ("levels: [1v1]\nvary:\n  seed: [1, 2]", 3, "Give `seeds` beside `vary`"),
        ("levels: [1v1, solo]\nvary:\n  groups.match.combine: [none]", 3, "In `solo`"),
        ("levels: [1v1]\nvary: {pace: {slow: }}\ncompare: pase", 3, "Did you mean `pace`?"),
        ("levels: [1v1]\nstudies:\n  one:\n    vray: {}", 4, "Did you mean `vary`?"),
    ],
)
def test_a_slip_gets_its_line_and_a_remedy(plan_of, text, line, words):
    with pytest.raises(InputError) as refusal:
        plan_of(text)
    (message,) = str(refusal.value).splitlines()
    assert f"study.yaml, line {line}: " in message
    assert words in message


def test_a_problem_elsewhere_is_placed_there(plan_of, tmp_path):
    (tmp_path / "mine.yaml").write_text("ogres:\n  solo: {speed: fast}")
    with pytest.raises(InputError, match=r"mine\.yaml, line 2: "):
        plan_of("levels: [mine.yaml]")
    with pytest.raises(InputError, match=r"--set field\.size=1: "):
        plan_of("levels: [1v1]", overrides=["field.size=1"])
    with pytest.raises(InputError, match="Did you mean `thesis`"):
        plan_sweep("thesys")


@pytest.mark.parametrize(
    "text",
    [
        "levels: [1v1]\nvary:\n" + "".join(f"  key{n}: [1, 2, 3, 4]\n" for n in range(100)),
        "{levels: [1v1, 2v2, 3v3], seeds: 100000}",
        "levels: [1v1]\n" + "#" * 200_000,
        "levels: [1v1]\nstudies:\n" + "".join(f"  s{n}:\n" for n in range(51)),
        f"levels: {['1v1'] * 2000}\nstudies:\n" + "".join(f"  s{n}:\n" for n in range(50)),
    ],
    ids=["cells", "runs", "bytes", "studies", "values"],
)
def test_a_sweep_past_a_limit_is_refused(plan_of, text):
    with pytest.raises(InputError, match="the limit"):
        plan_of(text)


def test_the_bundled_sweep_has_the_thesis_grid():
    cells = plan_sweep("thesis", only=["tables", "networks"]).cells
    assert len({trial.key for cell in cells for trial in cell.trials}) == 5760
    assert {cell.level.learning.values for cell in cells} == {"table", "network"}
    assert all(len(cell.trials) == 100 for cell in plan_sweep("thesis", only=["significance"]).cells)
    assert len(plan_sweep("thesis").cells) > len(cells)
