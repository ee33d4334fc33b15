"""Times the ways in and out beside their peers. Run `python -m tools.interfaces [NAME...]`; it prints JSON.

Speeds are in CPU seconds of this process, with torch on one thread, so a busy machine changes them little.
"""

import json
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import onnxruntime
import torch
from mpe2 import simple_spread_v4
from stable_baselines3 import PPO

from examples.stable_baselines_ppo import EachAgentAnEnv, final_scores
from game.api import Brain, evaluate, export_brain, load_level
from game.env import parallel_env
from game.minds.build import layout_of
from game.training.report.decisions import Observer
from game.training.server.address import Address, listen
from game.training.server.broadcast import Broadcast
from game.training.server.exhibition import Exhibition
from game.training.server.spectator import Spectator
from game.training.trainer import Trainer

LEVEL = "3v1"
SEEDS = range(3)
REPEATS = 5
EPISODES = 200
PPO_STEPS = 16_384
PPO_SECONDS = 60.0
SPECTATORS = 4
SERVED_STEPS = "learning.steps=12000000"

Figures = dict[str, Any]


def _timed(work: Callable[[], Any]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _learned(preset: str, seed: int) -> Figures:
    """The time takes in the tests along the curve."""
    trainer = Trainer(load_level(LEVEL, [f"learning.preset={preset}"]), seed)
    began = time.perf_counter()
    seconds = _timed(trainer.train)
    wall_seconds = time.perf_counter() - began
    result = evaluate(trainer.level, trainer.brain, EPISODES).summary()
    return {
        "steps": trainer.brain.steps,
        "seconds": seconds,
        "wall_seconds": wall_seconds,
        "pickups": result["pickups"],
        "gap": result["groups"]["match"]["gap"],
    }


def deep() -> Figures:
    """`preset: deep` on each seed, and its steps per second beside default PPO's, here and on CartPole."""
    peers = {"ogrefield": EachAgentAnEnv(parallel_env(LEVEL)), "cartpole": "CartPole-v1"}
    models = {name: PPO("MlpPolicy", env, seed=0, device="cpu") for name, env in peers.items()}
    ppo = {name: PPO_STEPS / _timed(partial(model.learn, PPO_STEPS)) for name, model in models.items()}
    runs = [_learned("deep", seed) for seed in SEEDS]
    speed = median(run["steps"] / run["seconds"] for run in runs)
    return {"runs": runs, "speed": speed, "ppo": ppo, "ratios": {name: speed / ppo[name] for name in ppo}}


def ppo_beside_default() -> Figures:
    """PPO's result after the default learner's time, rounded up to a whole rollout, and after a minute."""
    default = _learned("default", 0)
    model, spent = PPO("MlpPolicy", EachAgentAnEnv(parallel_env(LEVEL)), seed=1, device="cpu"), 0.0
    stages = []
    for seconds in (default["seconds"], PPO_SECONDS):
        while spent < seconds:
            spent += _timed(lambda: model.learn(1, reset_num_timesteps=False))
        scores = final_scores(model, parallel_env(LEVEL), EPISODES)
        pickups, gap = scores.sum(axis=1), np.abs(scores[:, :-1].sum(axis=1) - scores[:, -1])
        stages.append(
            {"steps": model.num_timesteps, "seconds": spent, "pickups": pickups.mean(), "gap": gap.mean()}
        )
    return {"default": default, "ppo": stages}


def _agent_steps_per_second(env: Any, steps: int) -> float:
    """Resets are included. The random actions are drawn beforehand."""
    agents = env.possible_agents
    draws = np.random.default_rng(0).integers(env.action_space(agents[0]).n, size=(steps, len(agents)))
    plan = [dict(zip(agents, row, strict=True)) for row in draws.tolist()]
    env.reset(seed=0)
    began = time.process_time()
    for actions in plan:
        env.step(actions)
        if not env.agents:
            env.reset()
    return draws.size / (time.process_time() - began)


def pettingzoo() -> Figures:
    """Agent steps per second, with four agents in each."""
    ours, peer = parallel_env(LEVEL), simple_spread_v4.parallel_env(N=4)
    turns = [
        (_agent_steps_per_second(ours, 20_000), _agent_steps_per_second(peer, 1_000)) for _ in range(REPEATS)
    ]
    speed, peer_speed = (median(column) for column in zip(*turns, strict=True))
    return {"speed": speed, "simple_spread": peer_speed, "ratio": speed / peer_speed}


def _spectate(address: str, joined: Any, done: Any) -> None:
    spectators = [Spectator(address) for _ in range(SPECTATORS)]
    joined.set()
    done.wait()
    for spectator in spectators:
        spectator.close()


def _served_seconds(watched: bool) -> tuple[float, float]:
    """CPU seconds of all the server's threads, and wall seconds. Spectators are in another process."""
    trainer, processes = Trainer(load_level(LEVEL, [SERVED_STEPS])), multiprocessing.get_context("spawn")
    exhibition, joined, done = Exhibition(trainer.brain, 1.0), processes.Event(), processes.Event()
    with listen(Address(port=0), None) as listener, Broadcast(exhibition, listener):
        audience = processes.Process(target=_spectate, args=(str(listener.getsockname()[1]), joined, done))
        if watched:
            audience.start()
            joined.wait()
        began = time.perf_counter()
        seconds = _timed(lambda: max(brain.episodes for brain in exhibition.following(trainer.stretches())))
        wall_seconds = time.perf_counter() - began
        done.set()
        if watched:
            audience.join()
    return seconds, wall_seconds


def server() -> Figures:
    """What four spectators add to the time of a flat-out training: the median of runs made in pairs."""
    pairs = np.array([(_served_seconds(False), _served_seconds(True)) for _ in range(REPEATS)])
    costs = pairs[:, 1] / pairs[:, 0] - 1
    cost, wall_cost = np.median(costs, axis=0)
    return {
        "cost": cost,
        "wall_cost": wall_cost,
        "costs": costs.tolist(),
        "seconds": np.median(pairs[:, 0, 0]),
    }


def onnx_agreement(brain: Brain, model: Path, states: int = 10_000) -> Figures:
    """Records greedy decisions in the game, evenly among the ogres, and puts each to onnxruntime."""
    level, layout = brain.level, layout_of(brain.level.learning)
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


def export() -> Figures:
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for preset in ("default", "deep", "thesis-network"):
            brain = Trainer(load_level(LEVEL, [f"learning.preset={preset}"])).train()
            export_brain(brain, model := Path(folder, f"{preset}.onnx"))
            figures[preset] = onnx_agreement(brain, model)
    return figures


BENCHMARKS = {each.__name__: each for each in (deep, ppo_beside_default, pettingzoo, server, export)}


def main() -> None:
    names = sys.argv[1:] or list(BENCHMARKS)
    if not BENCHMARKS.keys() >= set(names):
        sys.exit(f"Choose among: {', '.join(BENCHMARKS)}.")
    torch.set_num_threads(1)
    print(json.dumps({name: BENCHMARKS[name]() for name in names}, indent=2))


if __name__ == "__main__":
    main()
