"""Train a torch module of your own with sarsa(λ)."""

from torch import nn

from ogrefield import evaluate, input_names, load_level, load_run, train

level = load_level("3v1", ["learning.preset=deep", "learning.steps=600000"])
# One row in for each open action, and one value out.
network = nn.Sequential(nn.Linear(len(input_names(level)), 48), nn.LayerNorm(48), nn.SiLU(), nn.Linear(48, 1))
train(level, network=network, out="runs/own-network", resume=True)

level, brain = load_run("runs/own-network", network=network)  # a run holds weights, never code
print(f"{evaluate(level, brain).pickups.mean():.1f} pickups")
