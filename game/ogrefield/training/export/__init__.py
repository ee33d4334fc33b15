"""A network brain as ONNX, for other engines, with a description of its inputs and actions."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from ogrefield.agents.layouts import layout_of
from ogrefield.agents.learned import ogres_learn
from ogrefield.errors import InputError
from ogrefield.extras import require
from ogrefield.files import write_atomically
from ogrefield.level import Level
from ogrefield.level.problems import quote
from ogrefield.training.brain import Brain
from ogrefield.training.export.inputs import definitions, recorded_decisions

MEANINGS = {
    "state": "float32 [batch, state]: what the ogre senses, in the order of `state`",
    "features": "float32 [batch, action, feature]: what it senses of each action, as in `action_features`",
    "ogre": "int64 [batch]: whose brain to use, as a place in `ogres`",
    "open": "float32 [batch, action]: 1 for an action that the ogre can take now, and otherwise 0",
    "values": "float32 [batch, action]: each action's value, open or not",
    "action": "int64 [batch]: the open action of the highest value, as a place in `actions`",
}
RECORDED = {
    "below_best": "for each open action, the highest open value less its own, by the game's reckoning",
    "action": "what the game took. Of equal values it takes any",
}
PAIRS = 32


def _check_exportable(level: Level) -> None:
    if not ogres_learn(level) or level.learning.values not in ("network", "deep"):
        holds = f"has `values: {level.learning.values}`" if ogres_learn(level) else "has no ogre that learns"
        raise InputError(
            f"Only networks can be exported, and {quote(level.title)} {holds}. "
            "Train it with the preset `default`, `deep` or `thesis-network`."
        )
    require("onnx", "Exporting")


def export_brain(brain: Brain, path: str | PathLike[str]) -> Path:
    """Writes the model there. Returns the path of its description, which has recorded decisions."""
    model_path = Path(path)
    if model_path.suffix != ".onnx":
        raise InputError(f"{model_path}: give the model a name that ends in .onnx.")
    _check_exportable(brain.level)
    from ogrefield.training.export.graphs import to_onnx

    model = to_onnx(brain)
    description = _describe(brain, model.graph)
    model.doc_string = json.dumps(description, indent=2)
    description |= {"recorded": RECORDED, "pairs": _pairs(brain, list(description["inputs"]))}
    write_atomically(model_path, model.SerializeToString())
    write_atomically(model_path.with_suffix(".json"), json.dumps(description, indent=2) + "\n")
    return model_path.with_suffix(".json")


def _pairs(brain: Brain, inputs: list[str]) -> list[dict[str, Any]]:
    found = {name: array.tolist() for name, array in recorded_decisions(brain, PAIRS).items()}
    return [
        {
            "inputs": {name: found[name][row] for name in inputs},
            "outputs": {name: found[name][row] for name in RECORDED},
        }
        for row in range(len(found["action"]))
    ]


def _describe(brain: Brain, graph: Any) -> dict[str, Any]:
    level, layout = brain.level, layout_of(brain.level)
    description: dict[str, Any] = {
        "level": level.title,
        "preset": level.learning.preset,
        "episodes": brain.episodes,
        "inputs": {each.name: MEANINGS[each.name] for each in graph.input},
        "outputs": {each.name: MEANINGS[each.name] for each in graph.output},
        "state": list(layout.state),
        "action_features": list(layout.features),
        "actions": list(layout.actions),
        "definitions": definitions(level),
    }
    if "ogre" in description["inputs"]:
        description["ogres"] = [name for name, ogre in level.ogres.items() for _ in range(ogre.count)]
    return description
