"""A Learner, with its critic and its standing, as one file for another engine."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ogrefield_ai.files import write_atomically
from ogrefield_ai.learner.export.gdscript import to_gdscript
from ogrefield_ai.learner.export.pairs import recorded_pairs
from ogrefield_ai.learner.export.policy import CLOSED, policy_of
from ogrefield_ai.learner.storage import Learned, plain_name

INPUTS = {
    "agent": "int64 [batch]: who decides, as a place in `agents`",
    "senses": "float32 [batch, sense]: what it senses, as in training, with zeros after any that it lacks",
    "features": "float32 [batch, action, feature]: each action's, with zeros for one that is not open",
    "open": "float32 [batch, action]: 1 for an action that it can take now, and otherwise 0",
    "progress": "float32 [batch]: how much of the episode has gone, from 0 to 1. If training wasn't told "
    "that, it is the decisions so far, by all agents, over `decisions_in_an_episode`",
    "seconds": "float32 [batch]: the time, for a formula that uses it. Otherwise 0",
    "totals": "float32 [batch, agent, measure]: the sum of each agent's rewards in this episode",
}
OUTPUTS = {
    "standing": "float32 [batch, standing]: what the brain adds to the senses, named in `standing`",
    "advantages": f"float32 [batch, action]: each action's value less the best's, or {CLOSED:g} if not open",
    "action": "int64 [batch]: the first of the best",
}


def export(learned: Learned, path: Path) -> Path:
    if path.suffix not in (".gd", ".onnx"):
        raise ValueError(f"`path` is {path}. Give it a name that ends in .gd, for Godot, or in .onnx.")
    if path.suffix == ".onnx" and not find_spec("onnx"):
        raise ModuleNotFoundError("Exporting to .onnx needs onnx. Install it: pip install onnx", name="onnx")
    policy, description = policy_of(learned.layout, learned.core), _describe(learned)
    pairs_path = path.with_name(f"{path.name}.json")
    pairs = json.dumps(description | {"pairs": recorded_pairs(learned)}, indent=1) + "\n"
    if path.suffix == ".gd":
        write_atomically(path, to_gdscript(policy, description))
    else:
        from ogrefield_ai.learner.export.graph import to_onnx

        write_atomically(path, to_onnx(policy, json.dumps(description, indent=1)).SerializeToString())
    write_atomically(pairs_path, pairs)
    return pairs_path


def _describe(learned: Learned) -> dict[str, Any]:
    layout, core = learned.layout, learned.core
    absent = {"features": not layout.features, "senses": not layout.senses}
    return {
        "inputs": {name: meaning for name, meaning in INPUTS.items() if not absent.get(name)},
        "outputs": OUTPUTS,
        "agents": [plain_name(agent) for agent in layout.roles],
        "measures": list(layout.measures),
        "standing": layout.state_names[layout.senses :],
        "episodes": int(core.clock.episodes),
        "decisions_in_an_episode": float(core.clock.usual_decisions),
        "varied": bool(core.choosing.varied),
        "temperature": float(core.sarsa.settings.last_temperature),
    }
