"""Export a brain, and ask onnxruntime for an action, as another engine would."""

import json

import numpy as np
import onnxruntime

from ogrefield import export_brain, load_level, train

description = json.loads(export_brain(train(load_level("3v1"), episodes=1000), "brain.onnx").read_text())
actions, features = description["actions"], description["action_features"]

senses = {
    "state": np.zeros((1, len(description["state"])), np.float32),
    "features": np.zeros((1, len(actions), len(features)), np.float32),
    "open": np.zeros((1, len(actions)), np.float32),
}
for name, nearness in {"towards nearest pickup": 0.8, "towards second nearest": -0.4}.items():
    senses["open"][0, actions.index(name)] = 1
    senses["features"][0, actions.index(name), features.index("nearness")] = nearness

values, action = onnxruntime.InferenceSession("brain.onnx").run(["values", "action"], senses)
print("It goes", actions[action[0]])
