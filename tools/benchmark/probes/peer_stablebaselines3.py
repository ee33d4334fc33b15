"""Stable-Baselines3's PPO with its defaults on CartPole, learning."""

from stable_baselines3 import PPO

from tools.benchmark.probes.timing import per_second


def speed() -> float:
    model = PPO("MlpPolicy", "CartPole-v1", seed=0, device="cpu")
    return per_second(model.n_steps, lambda: model.learn(model.n_steps))
