import runpy
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# The server's tests run `spectate`.
EXAMPLES = {
    "train_and_evaluate": "pickups with a faster loner",
    "own_network": "pickups",
    "pettingzoo_episode": "loner_0 collected",
    "stable_baselines_ppo": "Pickups by each ogre",
    "group_rewards": "{'ann': 2.0, 'bob': 1.0, 'cat': 0.0}\n{'pair': 2.0, 'contest': -1.5}",
    "group_wrapper": "Totals: {'pack':",
    "karts": "At skill 0.9, first to last is",
    "onnx_policy": "It goes towards nearest pickup",
}


@pytest.mark.parametrize(("name", "printed"), EXAMPLES.items(), ids=EXAMPLES)
def test_the_example_runs(name, printed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [name, "1"])
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
    assert printed in capsys.readouterr().out


def test_every_example_is_run_and_is_in_the_docs():
    names = {path.stem for path in (ROOT / "examples").glob("[a-z]*.py")}
    docs = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert names == {*EXAMPLES, "spectate"}
    assert [name for name in names if f"examples/{name}.py" not in docs] == []
