"""Measures torch learners and ONNX models, for docs/deep.md and python.md. Name some studies, or none."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from stable_baselines3 import PPO

from examples.stable_baselines_ppo import EachAgentAnEnv, final_scores
from ogrefield.agents.layouts import layout_of
from ogrefield.api import Brain, evaluate, export_brain, load_level, train
from ogrefield.env import env as turns_env
from ogrefield.env import parallel_env
from ogrefield.training.export.inputs import recorded_decisions
from tools.tables import Rows, run_studies

LEVEL = "3v1"
SEEDS = 3
EPISODES = 200
PPO_STEPS = (8_192, 253_952)  # one rollout, and 31
STEP_SECONDS = (0.5, 0.1, 1 / 60)

Policy = Callable[[Any], Any]  # from observations, [agent, column], to actions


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
    brain = _trained("default")
    scores = _parallel_scores(_as_policy(brain), parallel_env(LEVEL))
    yield ["The default preset", f"{brain.steps:,}", *_pickups_and_gap(scores)]
    model = PPO("MlpPolicy", EachAgentAnEnv(parallel_env(LEVEL)), seed=1, device="cpu")
    for steps in PPO_STEPS:
        model.learn(steps - model.num_timesteps, reset_num_timesteps=False)
        scores = final_scores(model, parallel_env(LEVEL), EPISODES)
        yield ["PPO with its defaults", f"{model.num_timesteps:,}", *_pickups_and_gap(scores)]


def environments() -> Rows:
    yield [f"One default brain on `{LEVEL}`", "Pickups", "Gap"]
    brain = _trained("default")
    yield ["`eval`", *_pickups_and_gap(evaluate(brain.level, brain, EPISODES).entries)]
    policy = _as_policy(brain)
    yield ["`env`", *_pickups_and_gap(_turn_scores(policy, turns_env(LEVEL, brain=brain)))]
    for seconds in STEP_SECONDS:
        scores = _parallel_scores(policy, parallel_env(LEVEL, step_seconds=seconds, brain=brain))
        yield [f"`parallel_env`, `step_seconds={seconds:.2g}`", *_pickups_and_gap(scores)]


def _pickups_and_gap(scores: Any) -> list[str]:
    """The last column is the loner's."""
    gaps = np.abs(scores[:, :-1].sum(axis=1) - scores[:, -1])
    return [f"{scores.sum(axis=1).mean():.1f}", f"{gaps.mean():.2f}"]


def _as_policy(brain: Brain) -> Policy:
    """Through ONNX, as a program outside the game would use it."""
    layout = layout_of(brain.level)
    with tempfile.TemporaryDirectory() as folder:
        export_brain(brain, model := Path(folder, "brain.onnx"))
        session = onnxruntime.InferenceSession(model.read_bytes())

    def policy(seen: Any) -> Any:
        state, options = np.split(seen, [len(layout.state)], axis=1)
        options = options.reshape(len(seen), len(layout.actions), -1)
        return session.run(
            ["action"], {"state": state, "features": options[..., 1:], "open": options[..., 0]}
        )[0]

    return policy


def _parallel_scores(policy: Policy, env: Any) -> Any:
    scores = []
    for episode in range(EPISODES):
        seen, _ = env.reset(seed=None if episode else 0)
        while env.agents:
            seen = env.step(dict(zip(env.agents, policy(np.stack(list(seen.values()))), strict=True)))[0]
        scores.append(env.snapshot().scores)
    return np.array(scores)


def _turn_scores(policy: Policy, env: Any) -> Any:
    scores = []
    for episode in range(EPISODES):
        env.reset(seed=None if episode else 0)
        for _ in env.agent_iter():
            seen, _, _, truncated, _ = env.last()
            env.step(None if truncated else policy(seen[None])[0])
        scores.append(env.snapshot().scores)
    return np.array(scores)


def onnx_agreement(brain: Brain, model: Path, states: int = 10_000) -> dict[str, Any]:
    """Records greedy decisions in the game, evenly among the ogres, and puts each to onnxruntime."""
    recorded, session = recorded_decisions(brain, states), onnxruntime.InferenceSession(model)
    values, actions = session.run(None, {each.name: recorded[each.name] for each in session.get_inputs()})
    rows, below = np.arange(len(values)), recorded["below_best"]
    return {
        "states": len(values),
        "same": int((actions == recorded["action"]).sum()),
        "largest_shortfall": float(below[rows, actions].max()),  # of its action, by the game's reckoning
        "largest_error": float(
            np.abs((values[rows, actions, None] - values) * recorded["open"] - below).max()
        ),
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
    run_studies([results, environments, ppo, export])
