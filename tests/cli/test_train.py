import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ogrefield.training.brain import load_brain
from ogrefield.training.runs import writing_to

MAIN = Path(__file__).resolve().parents[2] / "main.py"
BRAIN = "brain.safetensors"
SHORT = ("--set", "learning.episodes=200")


def test_a_run_is_saved_by_default_with_all_its_parts(ogrefield, tmp_path):
    result = json.loads(ogrefield("train", "2v2", *SHORT, "--json").stdout)
    assert result["steps"] == 200 * 400 and 0 < result["seconds"] < 60
    assert {BRAIN, "level.yaml", "metrics.csv", "report.html"} <= {
        p.name for p in (tmp_path / result["run"]).iterdir()
    }
    closing = ogrefield("train", "2v2", *SHORT)
    assert "uncontested" in closing.stdout and "2v2-2" in closing.stderr


@pytest.mark.parametrize(
    "level",
    [
        ("duel",),
        ("conductor",),
        ("3v1", "--set", "learning.preset=thesis-table", "--set", "learning.nearest=2"),
        ("1v1", "--set", "learning.preset=thesis-network", "--set", "learning.update=printed"),
    ],
    ids=["default", "conductor", "hashed table", "network"],
)
def test_stopping_and_resuming_in_another_process_equals_an_unbroken_run(ogrefield, tmp_path, level):
    ogrefield("train", *level, *SHORT, "--out", "whole", "--seed", 3, "--json")
    ogrefield("train", *level, *SHORT, "--out", "parts", "--seed", 3, "--episodes", 77, "--json")
    ogrefield("train", "parts", "--resume", "--json")
    for name in (BRAIN, "metrics.csv"):
        assert (tmp_path / "parts" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_run_survives_being_stopped(ogrefield, tmp_path, stop):
    command = [sys.executable, MAIN, "train", "3v1", "--out", "run", "--episodes", "100000000"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        assert any(line.startswith("Training") for line in process.stderr)
        time.sleep(0.1)
        process.send_signal(stop)
        said = process.stderr.read()
    assert "--resume" in said and process.returncode == 130
    total = load_brain(tmp_path / "run" / BRAIN).episodes + 10
    ogrefield("train", "3v1", "--out", "run", "--resume", "--episodes", total, "--json")
    ogrefield("train", "3v1", "--out", "whole", "--episodes", total, "--json")
    assert (tmp_path / "run" / BRAIN).read_bytes() == (tmp_path / "whole" / BRAIN).read_bytes()


def test_nothing_is_overwritten_unasked(ogrefield, tmp_path):
    ogrefield("train", "1v1", *SHORT, "--out", "run", "--json")
    before = (tmp_path / "run" / BRAIN).read_bytes()
    assert "--resume" in ogrefield("train", "1v1", *SHORT, "--out", "run", status=2).stderr
    assert "different level" in ogrefield("train", "2v2", "--out", "run", "--resume", status=2).stderr
    assert "--seed 0" in ogrefield("train", "run", "--resume", "--seed", 1, status=2).stderr
    assert "other files" in ogrefield("train", "1v1", "--out", ".", status=2).stderr
    with writing_to(tmp_path / "run"):
        assert "another Ogrefield" in ogrefield("train", "run", "--resume", status=2).stderr
    assert (tmp_path / "run" / BRAIN).read_bytes() == before


def test_divergence_names_the_setting_and_keeps_the_last_good_brain(ogrefield, tmp_path):
    wild = "learning={preset: thesis-table, alpha: 1, lambda: 1, gamma: 1, "
    wild += "traces: accumulating, task: continuing}"
    said = ogrefield("train", "2v2", "--set", wild, "--out", "run", status=2).stderr
    assert "diverged" in said and "learning.alpha" in said
    assert load_brain(tmp_path / "run" / BRAIN).episodes < 1000


def test_eval_gives_the_promised_json_and_the_same_for_a_level_as_for_its_run(ogrefield):
    ogrefield("train", "3v1", *SHORT, "--out", "run", "--json")
    result = json.loads(ogrefield("eval", "run", "--json").stdout)
    assert result["episodes"] == 200 and result["pickups"] == pytest.approx(sum(result["ogres"].values()))
    assert result["groups"]["horde"]["pickups"] == result["ogres"]["grunt"]
    assert {"gap", "running_gap", "holds"} <= result["groups"]["match"].keys()
    assert {"reversals", "idle", "scripts"} <= result.keys()
    assert json.loads(ogrefield("eval", "3v1", *SHORT, "--json").stdout) == result
    assert "Training" not in ogrefield("eval", "3v1", *SHORT).stderr


def test_eval_says_in_words_what_holds_and_keeps_names_as_text(ogrefield, tmp_path):
    (tmp_path / "odd.yaml").write_text("""
ogres: {"[red]": {control: nearest, speed: 2}, ":smile:": {control: nearest}}
groups:
  "[/b]": {combine: balance, members: ["[red]", ":smile:"]}
  ahead: {combine: greater, members: ["[red]", ":smile:"]}
""")
    said = ogrefield("eval", "odd.yaml").stdout
    assert "[/b]: Does not hold" in said and "ahead: Holds" in said and ":smile:" in said


def test_a_run_refuses_what_its_brain_cannot_use(ogrefield, tmp_path):
    ogrefield("train", "3v1", *SHORT, "--out", "run", "--json")
    said = ogrefield("eval", "run", "--set", "ogres.loner.control=nearest", "--set", "ogres.loner.speed=0.5")
    assert "Training" not in said.stderr
    for change in ("learning.preset=thesis-table", "crossbows=true"):
        assert "what the brains sense" in ogrefield("eval", "run", "--set", change, status=2).stderr
    level = tmp_path / "run" / "level.yaml"
    level.write_text(level.read_text().replace("count: 3", "count: 4"))
    assert "has changed" in ogrefield("eval", "run", status=2).stderr
