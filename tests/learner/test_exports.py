import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from gdtoolkit.parser import parser

from ogrefield_ai import Group, Learner

GAMES = {
    "alone": ([7], {}, {"senses": 3, "actions": 4}),
    "teams": (
        ["a", "b", 'say "$hi"\n', "dé"],
        {
            "ab": Group("average", {"a": 2, "b": 0.5}),
            "level": Group("balance", {"ab": 1, 'say "$hi"\n': 0.5, "dé": 0}),
            "twice": Group("greater", ["a", "dé"], ratio=2, measure="hits"),
            "duel": Group("contest", ["ab", "dé"]),
        },
        {
            "senses": {"a": 1, "b": 2, 'say "$hi"\n': 0, "dé": 2},
            "actions": {"a": 2, "b": 3, 'say "$hi"\n': 3, "dé": 1},
        },
    ),
    "formulas": (
        ["a", "b", "c"],
        {
            "truth": Group(formula="(a < 90 or not b >= c) and a > c.hits and b <= 2 * a"),
            "pace": Group(formula="-abs(a - 100 * progress - seconds)"),
            "aim": Group(
                formula="sqrt(a - b) + b / c.hits - (a - c) ^ 2 + (b - a) ^ 0.5 + (a == b) + min(a, b)"
            ),
        },
        {"senses": 0, "actions": 5, "features": 2},
    ),
}


@pytest.fixture(scope="module", params=GAMES)
def learner(request):
    agents, groups, sizes = GAMES[request.param]
    learner, luck = Learner(agents, groups, **sizes, episodes=30), np.random.default_rng(0)
    for _ in range(30):
        for step in range(25):
            for agent in agents:
                senses, actions = (
                    each[agent] if isinstance(each, dict) else each
                    for each in (sizes["senses"], sizes["actions"])
                )
                features = luck.random((luck.integers(1, 6), 2)) if "features" in sizes else None
                mask = luck.random(actions if features is None else len(features)) < 0.8
                mask[0] |= not mask.any()
                seen = 50 * luck.random(senses)
                action = learner.act(agent, seen, step / 25, features=features, mask=mask, seconds=step / 2)
                for measure in learner.measures:
                    learner.reward(agent, 4.0 * luck.integers(2 + action), measure)
        learner.end_episode()
    return learner


def check(pairs, results):
    assert len(pairs) == len(results) >= 24
    assert any(-1e3 < value < -0.01 for pair in pairs for value in pair["outputs"]["advantages"])
    for pair, result in zip(pairs, results, strict=True):
        wanted = pair["outputs"]
        advantages = list(result["advantages"])
        assert list(result["standing"]) == pytest.approx(wanted["standing"], rel=1e-3, abs=0.02)
        assert advantages == pytest.approx(wanted["advantages"][: len(advantages)], abs=2e-3)
        assert wanted["advantages"][int(result["action"])] > -1e-4


def test_onnxruntime_gives_the_recorded_outputs(learner, tmp_path):
    recorded = json.loads(learner.export(model := tmp_path / "brain.onnx").read_text())
    onnx.checker.check_model(model, full_check=True)
    session, pairs = onnxruntime.InferenceSession(model), recorded["pairs"]
    assert [each.name for each in session.get_inputs()] == list(recorded["inputs"])
    inputs = {
        name: np.array([pair["inputs"][name] for pair in pairs], np.int64 if name == "agent" else np.float32)
        for name in recorded["inputs"]
    }
    outputs = zip(*session.run(list(recorded["outputs"]), inputs), strict=True)
    check(pairs, [dict(zip(recorded["outputs"], each, strict=True)) for each in outputs])


@pytest.mark.skipif(not shutil.which("godot3-server") and not os.environ.get("CI"), reason="needs Godot")
def test_godot_3_gives_the_recorded_outputs(learner, tmp_path):
    pairs = json.loads(learner.export(tmp_path / "brain.gd").read_text())["pairs"]
    shutil.copy(Path(__file__).with_name("check_pairs.gd"), tmp_path)
    (tmp_path / "project.godot").touch()
    command = ["godot3-server", "--path", ".", "-s", "check_pairs.gd"]
    home = {name: str(tmp_path) for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | home, capture_output=True, text=True, timeout=60
    )
    assert "SCRIPT ERROR" not in done.stderr
    lines = [line.removeprefix("RESULT ") for line in done.stdout.splitlines() if line.startswith("RESULT ")]
    check(pairs, list(map(json.loads, lines)))


def test_the_script_parses_as_godot_4s(learner, tmp_path):
    learner.export(tmp_path / "brain.gd")
    parser.disable_grammar_caching()
    tree = parser.parse((tmp_path / "brain.gd").read_text("utf-8"))
    assert "act" in [header.children[0] for header in tree.find_data("func_header")]


def test_the_recorded_actions_are_the_learners_own(learner, tmp_path):
    learner.save(tmp_path / "saved")
    loaded = Learner.load(tmp_path / "saved")
    recorded = json.loads(loaded.export(tmp_path / "brain.gd").read_text())
    loaded.learning = False
    for pair in recorded["pairs"]:
        given = pair["inputs"]
        for measure, totals in zip(loaded.measures, np.transpose(given["totals"]), strict=True):
            loaded.reward_batch(None, totals, measure)
        rows = {"mask": [given["open"]], "features": [given["features"]] if "features" in given else None}
        agents = [loaded.agents[given["agent"]]]
        (action,) = loaded.act_batch(
            agents, [given["senses"]], given["progress"], seconds=given["seconds"], **rows
        )
        assert pair["outputs"]["advantages"][action] > -1e-4
        loaded.end_episode()
