"""Decisions from a Learner's training, put to it again as it now is."""

import copy
from typing import Any

import numpy as np

from ogrefield_ai.compiled.copying import Copyable
from ogrefield_ai.learner.entries import REFILL
from ogrefield_ai.learner.export.policy import CLOSED
from ogrefield_ai.learner.machine import NO_FEATURES, Machine
from ogrefield_ai.learner.samples import Sample
from ogrefield_ai.learner.storage import Learned


class _Examiner(Copyable):
    def __init__(self, learned: Learned) -> None:
        self.layout, self.machine = learned.layout, Machine(learned.core)

    def inputs(self, sample: Sample) -> dict[str, Any]:
        """Padded, as ONNX needs them."""
        layout, role = self.layout, self.layout.roles[sample.agent]
        offered = len(sample.features or range(role.actions))
        is_open = [1.0 * each for each in sample.mask or [True] * offered]
        given = {
            "agent": list(layout.roles).index(sample.agent),
            "senses": sample.senses + [0.0] * (layout.senses - len(sample.senses)),
            "open": is_open[:offered] + [0.0] * (layout.actions - offered),
            "progress": sample.progress,
            "seconds": sample.seconds,
            "totals": sample.totals,
        }
        if sample.features:
            rows = np.zeros((layout.actions, layout.features))
            rows[:offered] = np.where(np.array(is_open)[:, None], sample.features, 0)
            given["features"] = rows.tolist()
        return given

    def outputs(self, given: dict[str, Any]) -> dict[str, Any]:
        machine, core, chosen = self.machine, self.machine.core, np.zeros(1, np.int64)
        core.sarsa.settings.learning = core.critic.state.learning = False
        core.totals[:] = given["totals"]
        machine.manage(REFILL)
        agent, senses = np.array([given["agent"]], np.int64), np.array([given["senses"]], float)
        features = np.array([given["features"]], float) if "features" in given else NO_FEATURES
        mask = np.array(given["open"], bool).reshape(1, self.layout.actions)  # a file's may be any length
        clock = float(given["progress"]), float(given["seconds"])
        machine.act(machine.address, agent, senses, features, mask, *clock, chosen)
        seen, advantages = core.observation, np.full(self.layout.actions, CLOSED)
        advantages[seen.names[: seen.actions]] = (
            seen.values[: seen.actions] - seen.values[: seen.actions].max()
        )
        return {
            "standing": core.inputs[self.layout.senses :].tolist(),
            "advantages": advantages.tolist(),
            "action": int(advantages.argmax()),
        }


def recorded_pairs(learned: Learned) -> list[dict[str, Any]]:
    examiner = copy.deepcopy(_Examiner(learned))
    return [
        {"inputs": given, "outputs": examiner.outputs(given)}
        for given in map(examiner.inputs, learned.samples.kept)
    ]
