"""Measures torch learners and ONNX models, for docs/deep.md and python.md. Name some studies, or none."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from stable_baselines3 import PPO

from examples.stable_baselines_ppo import EachAgentAnEnv, final_scores
from ogrefield.agents.layouts import layout_of
from ogrefield.api import Brain, evaluate, export_brain, load_level, train
from ogrefield.env import parallel_env
from ogrefield.training.report.decisions import Observer
from tools.tables import Rows, run_studies

LEVEL = "3v1"
SEEDS = 3
EPISODES = 200
PPO_STEPS = (8_192, 253_952)  # one rollout, and 31


def _trained(preset: str, seed: int = 0) -> Brain:
    return train(load_level(LEVEL, [f"learning.preset={preset}"]), seed=seed)


def _result(preset: str, seed: int = 0) -> list[str]:
    brain = _trained(preset, seed)
    result = evaluate(brain.level, brain, EPISODES)
    return [f"{brain.steps:,}", f"{result.pickups.mean():.1f}", f"{result.gaps[:, -1].mean():.2f}"]


def results() -> Rows:
    yield [f"`deep` on `{LEVEL}`", "Steps", "Pickups", "Gap"]
    for seed in range(SEEDS):
        yield [f"Seed {seed}", *_result("deep", seed)]


def ppo() -> Rows:
    yield [f"Learner on `{LEVEL}`", "Steps", "Pickups", "Gap"]
    yield ["The default preset", *_result("default")]
    model = PPO("MlpPolicy", EachAgentAnEnv(parallel_env(LEVEL)), seed=1, device="cpu")
    for steps in PPO_STEPS:
        model.learn(steps - model.num_timesteps, reset_num_timesteps=False)
        scores = final_scores(model, parallel_env(LEVEL), EPISODES)
        pickups, gap = scores.sum(axis=1), np.abs(scores[:, :-1].sum(axis=1) - scores[:, -1])
        yield [
            "PPO with its defaults",
            f"{model.num_timesteps:,}",
            f"{pickups.mean():.1f}",
            f"{gap.mean():.2f}",
        ]


def onnx_agreement(brain: Brain, model: Path, states: int = 10_000) -> dict[str, Any]:
    """Records greedy decisions in the game, evenly among the ogres, and puts each to onnxruntime."""
    level, layout = brain.level, layout_of(brain.level)
    observer = Observer(level, brain.values_for(level), 0)
    each = states // level.ogre_count
    followed = [observer.follow(who, 2 * each)[:each] for who in range(level.ogre_count)]
    decisions = [decision for own in followed for decision in own]
    features = np.zeros((len(decisions), len(layout.actions), len(layout.features)), np.float32)
    is_open, values, chosen = np.zeros((3, *features.shape[:2]), np.float32)
    for row, decision in enumerate(decisions):
        for action, option in enumerate(decision.mind.options):
            features[row, action] = list(option.features.values())
            is_open[row, action], values[row, action], chosen[row, action] = 1, option.value, option.chosen
    recorded = {
        "state": np.array([list(decision.mind.senses.values()) for decision in decisions], np.float32),
        "ogre": np.array([decision.who for decision in decisions]),
        "features": features,
        "open": is_open,
    }
    session = onnxruntime.InferenceSession(model)
    exported, actions = session.run(None, {each.name: recorded[each.name] for each in session.get_inputs()})
    shortfalls = (values * chosen).sum(axis=1) - values[np.arange(len(values)), actions]
    return {
        "states": len(decisions),
        "same": int((actions == chosen.argmax(axis=1)).sum()),
        "largest_shortfall": float(shortfalls.max()),  # of its action's value, by the game's reckoning
        "largest_error": float(np.abs((exported - values) * is_open).max()),
    }


def export() -> Rows:
    yield ["Preset", "States", "onnxruntime picks the game's action", "Largest error in a value"]
    with tempfile.TemporaryDirectory() as folder:
        for preset in ("default", "deep", "thesis-network"):
            export_brain(brain := _trained(preset), model := Path(folder, f"{preset}.onnx"))
            found = onnx_agreement(brain, model)
            yield [
                f"`{preset}`",
                f"{found['states']:,}",
                f"{found['same']:,}",
                f"{found['largest_error']:.1g}",
            ]


if __name__ == "__main__":
    torch.set_num_threads(1)  # results depend on the number of threads
    run_studies([results, ppo, export])
