"""What Ogrefield 0.1.0 stored still opens. It wrote the files beside this one, and their expected.json."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ogrefield import evaluate, load_run
from ogrefield.cli.app import app
from ogrefield.training.replay import Replay
from ogrefield.training.runs import open_any_run
from ogrefield.view.settings import load_settings
from ogrefield.world.events import EVENT_NAMES

STORED = Path(__file__).parent / "0.1.0"
EXPECTED = json.loads((STORED / "expected.json").read_text())
FORAGING = ["default", "conductor", "crossbows", "traits", "defector", "table", "tiles", "network", "deep"]


def command(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


@pytest.mark.parametrize("name", FORAGING)
def test_a_run_plays_as_it_did(name):
    episodes = 2000 if name == "conductor" else 200  # whose scores vary by 3 from one to the next
    expected, found = EXPECTED[name], evaluate(*load_run(STORED / name), episodes).summary()
    # The default run is half trained, and gains a little by the critic that it is given.
    most = 1.05 if name == "default" else 1.03
    assert 0.97 <= found["pickups"] / expected["pickups"] <= most
    assert found["ogres"] == pytest.approx(expected["ogres"], abs=0.03 * expected["pickups"])
    if "match" in expected["gaps"]:
        assert found["groups"]["match"]["gap"] <= 1.25 * expected["gaps"]["match"] + 0.1


def test_the_classics_play_as_they_did():
    crossing = json.loads(command("eval", STORED / "crossing", "--json").stdout)
    for name, expected in EXPECTED["crossing"]["ogres"].items():
        assert crossing["ogres"][name] == pytest.approx(expected, rel=0.03, abs=1e-6)
    tavern = json.loads(command("eval", STORED / "tavern", "--json", "--episodes", 200).stdout)
    expected = EXPECTED["tavern"]["against"]["novice"]["points"]
    assert tavern["against"]["novice"]["points"] == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("name", [*FORAGING, "crossing", "tavern"])
def test_a_run_resumes_to_its_planned_end(name, tmp_path, monkeypatch):
    monkeypatch.setattr("ogrefield.training.report.write_report", lambda *_: None)
    folder = shutil.copytree(STORED / name, tmp_path / name)
    level, before = open_any_run(folder)
    command("train", folder, "--resume")
    _, after = open_any_run(folder)
    assert before.episodes < after.episodes == level.learning.episodes
    assert after.steps > before.steps
    if name in FORAGING:
        assert after.curve.pickups[:2].tolist() == before.curve.pickups[:2].tolist()
        assert evaluate(level, after, 50).summary()["pickups"] > 0.5 * EXPECTED[name]["pickups"]


@pytest.fixture(params=["crossbows.replay", "defector.replay"])
def replay_and_expected(request, tmp_path):
    (tmp_path / request.param).write_bytes(gzip.decompress((STORED / f"{request.param}.gz").read_bytes()))
    return Replay(tmp_path / request.param), EXPECTED[request.param]


def test_a_replay_ends_as_it_did(replay_and_expected):
    replay, expected = replay_and_expected
    replay.seek(10**6)
    end = replay.snapshot()
    found = {"ticks": end.tick, "player": replay.player, "scores": end.scores.tolist()}
    assert found | {"defected": end.defected.tolist()} == {key: expected[key] for key in (*found, "defected")}
    kinds = [EVENT_NAMES[code] for code in replay.events["kind"].tolist()]
    counts = [sum(expected["scores"]), expected["shots"], expected["stuns"], sum(expected["defected"])]
    assert [kinds.count(kind) for kind in ("pickup", "shot", "stun", "defection")] == counts


def rounded(text):
    """Versions of scipy differ in the last digits of a margin."""
    return json.loads(text, parse_float=lambda number: round(float(number), 7))


@pytest.mark.parametrize("change", [[], ["--set", "about=As if levels had gained a setting"]])
def test_a_sweep_gives_its_figures_and_report_and_says_why_it_adds_no_runs(tmp_path, change):
    folder = shutil.copytree(STORED / "sweep", tmp_path / "sweep")
    done = command("sweep", STORED / "sweep.yaml", "--out", folder, "--json", *change)
    assert rounded(done.stdout)["studies"] == rounded(json.dumps(EXPECTED["sweep"]))
    assert "another version" in done.stderr
    assert "ogres.loner.speed" in (folder / "report.html").read_text("utf-8")
    assert all((folder / old.name).read_bytes() == old.read_bytes() for old in (STORED / "sweep").iterdir())


def test_settings_are_kept(monkeypatch):
    monkeypatch.setenv("OGREFIELD_SETTINGS", str(STORED / "settings"))
    stored = json.loads((STORED / "settings" / "settings.json").read_text())
    assert load_settings().model_dump(mode="json", include=set(stored)) == stored
