import errno
import json
import sys
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import onnx
import onnxruntime
import pytest
from typer.testing import CliRunner

from ogrefield.agents.layouts import layout_of
from ogrefield.api import InputError, export_brain, load_level, train
from ogrefield.cli.app import app
from ogrefield.training.export.inputs import definitions
from ogrefield.training.runs import save_run
from tools.deep import onnx_agreement


@pytest.mark.parametrize(
    ("preset", "states"), [("default", 10_000), ("deep", 2_000), ("thesis-network", 2_000)]
)
def test_onnxruntime_picks_the_games_actions(tmp_path, preset, states):
    level = load_level("3v1", [f"learning.preset={preset}", "learning.episodes=512", "crossbows=true"])
    brain, model = train(level), tmp_path / "brain.onnx"
    description = json.loads(export_brain(brain, model).read_text())
    onnx.checker.check_model(model, full_check=True)
    assert description["actions"] == list(layout_of(level).actions)
    assert list(description["inputs"]) == [each.name for each in onnx.load(model).graph.input]
    loaded = onnx.load(model)
    assert (loaded.ir_version, *(each.version for each in loaded.opset_import)) in ((7, 14), (8, 15))
    assert b"graphs.py" not in model.read_bytes()

    session, pairs = onnxruntime.InferenceSession(model), description["pairs"]
    assert len(pairs) == 32
    for pair in pairs:
        given = {
            name: np.array([value], "i8" if name == "ogre" else "f4")
            for name, value in pair["inputs"].items()
        }
        (values,), (action,) = session.run(None, given)
        assert (values[action] - values) * given["open"][0] == pytest.approx(
            pair["outputs"]["below_best"], abs=1e-3
        )
        assert values[pair["outputs"]["action"]] == pytest.approx(values[action], abs=1e-5)

    agreement = onnx_agreement(brain, model, states)
    assert agreement["states"] == states
    assert agreement["largest_error"] < 1e-3
    # It may differ only where the game's own values tie, to within rounding.
    assert agreement["largest_shortfall"] < 1e-5


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("3v1", ["crossbows=true", "ogres.loner.traits.lazy=1"]),
        ("3v1", ["learning.preset=thesis-network", "learning.others=both", "learning.nearest=3"]),
        ("valley", ["crossbows=true"]),
    ],
)
def test_every_input_has_a_definition(name, overrides):
    """After adding a sense, define it in game/ogrefield/training/export/definitions.toml."""
    level = load_level(name, overrides)
    found = definitions(level)
    inputs = [*found["state"].items(), *found["action_features"].items()]
    assert [name for name, text in inputs if text] == list(layout_of(level).inputs)


def test_the_command_replaces_nothing_unasked_or_on_a_full_disk(tmp_path, monkeypatch):
    save_run(tmp_path, train(load_level("3v1"), episodes=1))
    (tmp_path / "brain.json").write_text("mine")

    def export(*arguments):
        """In this process, which has torch's exporter loaded already."""
        return CliRunner().invoke(app, ["export", *map(str, arguments)]).exception

    assert "--force" in str(export(tmp_path))
    assert "not a run's folder" in str(export("3v1"))
    before = sorted(tmp_path.iterdir())
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        assert export(tmp_path, "--force").filename == str(tmp_path / "brain.onnx")
    assert (sorted(tmp_path.iterdir()), (tmp_path / "brain.json").read_text()) == (before, "mine")
    assert export(tmp_path, "--force") is None
    assert json.loads((tmp_path / "brain.json").read_text())["episodes"] == 1
    onnx.checker.check_model(tmp_path / "brain.onnx")


def test_what_cannot_be_exported_is_refused(tmp_path, monkeypatch):
    brain = train(load_level("3v1"), episodes=0)
    table = replace(brain, level=load_level("3v1", ["learning.preset=thesis-table"]))
    with pytest.raises(InputError, match="Only networks"):
        export_brain(table, tmp_path / "brain.onnx")
    with pytest.raises(InputError, match=r"ends in \.onnx"):
        export_brain(brain, tmp_path / "brain.safetensors")
    monkeypatch.setitem(sys.modules, "onnxscript", None)
    with pytest.raises(InputError, match=r"pip install .*onnx"):
        export_brain(brain, tmp_path / "brain.onnx")
    assert not list(tmp_path.iterdir())
