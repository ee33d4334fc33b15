"""The classics through the real commands."""

import csv
import json
import subprocess
import sys

import pytest

from ogrefield.errors import InputError
from ogrefield.level import LevelError, dump_level, load_any_level, load_level, parse_any_level
from ogrefield.level.reading.load import bundled_files
from ogrefield.paths import CHECKOUT
from ogrefield.sweeps.plan import plan_sweep
from ogrefield.sweeps.trial import run_trial
from ogrefield.training.cache import recall
from ogrefield.training.kinds import kind_of
from ogrefield.training.runs import open_any_run, open_run, save_run

CLASSICS = ("crossing-1", "crossing-2", "crossing-team", "tavern")


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.mark.parametrize("name", CLASSICS)
def test_a_bundled_classic_loads_back_equal_and_is_no_foraging_level(name):
    level = load_any_level(name)
    assert name in bundled_files()
    assert parse_any_level(dump_level(level)) == level
    with pytest.raises(LevelError, match=f"a {level.kind} level.*works with check, train"):
        load_level(name)


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("kind: tavrn", 1, "Did you mean `tavern`"),
        ("kind: Tavern\nlearning:\n  hiden: 8", 3, "Did you mean `hidden`"),
        ("kind: tavern\nlearning:\n  hidden: 81", 3, "such as 80 or 88"),
        ("kind: tavern\nversion: 9", 2, "Update the game"),
        ("kind: crossing\nogres:\n  a: {start: 0, goal: 8}\n  b: {start: 2}", 4, "lacks `goal`"),
    ],
)
def test_a_slip_is_told_with_its_line_and_a_remedy(text, line, remedy):
    with pytest.raises(LevelError) as refusal:
        parse_any_level(text, "mine.yaml")
    (problem,) = refusal.value.problems
    assert (problem.file, problem.line) == ("mine.yaml", line)
    assert remedy in problem.message


def test_check_explains_them_without_importing_a_heavy_library():
    script = (
        "import sys; from ogrefield.cli.check import check; check(['crossing-team', 'tavern']);"
        "assert not {'numba', 'panda3d', 'torch', 'nashpy'} & set(sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True)
    assert "goes from stone 2 to stone 7" in said
    assert "128 hidden units" in said


@pytest.mark.parametrize(
    ("name", "measure"), [("crossing-2", "arrivals of left"), ("tavern", "wins against novice")]
)
def test_a_resumed_run_equals_an_unbroken_one_on_a_single_thread(ogrefield, tmp_path, name, measure):
    level, run = load_any_level(name, ["learning.episodes=300"]), tmp_path / "run"
    run.mkdir()
    save_run(run, kind_of(level).trainer(level, 0).train(150))
    told = json.loads(ogrefield("train", "run", "--resume", "--json").stdout)
    assert told["episodes"] == 300
    assert told["steps"] > 0

    whole = kind_of(level).pack_brain(kind_of(level).trainer(level, 0).train())
    assert whole == (run / "brain.safetensors").read_bytes()
    last = rows_of(run / "metrics.csv")[-1]
    assert int(last["episode"]) == 300
    assert 0 <= float(last[measure]) <= 1
    assert "data:image/png" in (run / "report.html").read_text()
    with pytest.raises(InputError, match="only a foraging level"):
        open_run(run)
    with pytest.raises(InputError, match="changes what the brains sense"):
        open_any_run(run, ["learning.hidden=8" if name == "tavern" else "grid.height=4"])


def test_eval_gives_the_detours_exact_figures(ogrefield):
    detour = [word for name in ("left", "right") for word in ("--set", f"ogres.{name}.control=detour")]
    ogres = json.loads(ogrefield("eval", "crossing-2", *detour, "--json").stdout)["ogres"]
    assert [ogre["arrives"] for ogre in ogres.values()] == pytest.approx([1, 0.75])


def test_the_bundled_tavern_needs_no_training():
    assert recall(load_any_level("tavern"), 0).episodes == 1_500_000
    assert recall(load_any_level("tavern"), 12345) is None


def test_serve_refuses_a_classic_before_making_a_folder(ogrefield, tmp_path):
    assert "only a foraging level" in ogrefield("serve", "tavern", status=2).stderr
    assert not (tmp_path / "runs").exists()


def test_a_sweep_measures_each_learner(ogrefield, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "levels: [crossing-2]\nseeds: 1\ntests: 2\nset: {learning.episodes: 50}\n"
        "vary: {pair: {learned: {}, detour: {ogres.left.control: detour, ogres.right.control: detour}}}"
    )
    ogrefield("sweep", "mine.yaml", "--out", "swept", "--workers", 1, "--keep-runs")
    learned, detour = rows_of(tmp_path / "swept" / "results.csv")
    assert float(detour["arrivals of right"]) == pytest.approx(0.75)
    assert open_any_run(tmp_path / "swept" / learned["run"])[1].episodes == 50
    assert [row["episode"] for row in rows_of(tmp_path / "swept" / "curves.csv")] == ["0", "13", "50"]


@pytest.mark.parametrize("learner", ["first-nash", "second-nash", "best-nash"])
def test_the_bundled_sweeps_nash_teams_both_arrive(learner):
    (cell,) = (
        cell for cell in plan_sweep("crossing", only=["team"]).cells if learner in cell.labels.values()
    )
    metrics, curve = run_trial(cell.trials[0], None)
    assert metrics["both arrive"] == curve["both arrive"][-1] == 1
    assert metrics["value of left"] == pytest.approx(96.0977, abs=1.5)
