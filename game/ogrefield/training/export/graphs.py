"""Each kind of network as a torch module that picks an action, for torch's exporter to trace."""

import logging
import warnings
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from ogrefield.agents.layouts import layout_of
from ogrefield.training.brain import Brain
from ogrefield_ai.learning.values.coded import MEASURE, Coded
from ogrefield_ai.learning.values.duelling import LEARNING, Duelling, layers_of
from ogrefield_ai.learning.values.network import BIAS, FIRST_INPUT, OUTPUT, Network, Shape, make_network

TORCH_OPSET = 18  # the oldest that torch's exporter writes
EXAMPLE_BATCH = 3


class CompiledNetwork(nn.Module):
    """A compiled network's weights, as a module from [batch, action, input] to [batch, action]."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        shape, units = network.shape, torch.tensor(np.array(network.weights.units))
        end = FIRST_INPUT + shape.state_features + shape.action_features
        self.activation = nn.Sigmoid() if shape.sigmoid else nn.ReLU()
        self.first = nn.Buffer(units[:, FIRST_INPUT:end].clone())
        self.bias = nn.Buffer(units[:, BIAS, None].clone())
        self.second = nn.Buffer(units[:, OUTPUT, :, None].clone())
        self.output_bias = nn.Buffer(torch.tensor(np.array(network.weights.output_bias, np.float32))[:, None])

    def forward(self, inputs: Tensor, owner: Tensor | int = 0) -> Tensor:
        hidden = self.activation(inputs @ self.first[owner] + self.bias[owner])
        return (hidden @ self.second[owner])[..., 0] + self.output_bias[owner]


class SharedPolicy(nn.Module):
    """The default senses: one network scores each action from the state and the action's own features."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, state: Tensor, features: Tensor, open: Tensor) -> tuple[Tensor, Tensor]:
        return _choose(self.network(_side_by_side(state, features).flatten(0, 1)).reshape(open.shape), open)


class ThesisPolicy(nn.Module):
    """The thesis's senses: each ogre has a network of its own, over a coding of the state and the action."""

    def __init__(self, coded: Coded) -> None:
        super().__init__()
        actions = coded.network.shape.action_features
        self.network, self.scale = CompiledNetwork(coded.network), coded.scale
        self.sources = nn.Buffer(torch.tensor(coded.sources))
        self.categories = nn.Buffer(torch.tensor(coded.categories, dtype=torch.float32))
        self.actions = nn.Buffer(torch.tensor(coded.inputs.features[None, :actions, :actions].copy()))

    def forward(self, state: Tensor, ogre: Tensor, open: Tensor) -> tuple[Tensor, Tensor]:
        read = state.index_select(1, self.sources)
        coded = torch.where(
            self.categories == MEASURE, read * self.scale, 2.0 * (read == self.categories) - 1
        )
        actions = self.actions.expand(state.shape[0], -1, -1)
        return _choose(self.network(_side_by_side(coded, actions), ogre), open)


def _side_by_side(state: Tensor, features: Tensor) -> Tensor:
    return torch.cat((state[:, None].expand(-1, features.shape[1], -1), features), dim=2)


def _choose(values: Tensor, is_open: Tensor) -> tuple[Tensor, Tensor]:
    return values, values.masked_fill(is_open == 0, torch.finfo(values.dtype).min).argmax(dim=1)


def _advantage_of(network: Duelling) -> Network:
    """The state's value is the same for every action, so it has no part in the choice."""
    sizes = {name: getattr(network.shape, name) for name in ("state_features", "action_features")}
    advantage = layers_of(network, network.weights.units[LEARNING])["advantage"]
    return make_network(Shape.one(**sizes, shared=True), 1, advantage[None].astype(np.float64))


def to_onnx(brain: Brain) -> onnx.ModelProto:
    layout, values = layout_of(brain.level), brain.ogres_for(brain.level).ogres
    examples = {"state": torch.zeros(EXAMPLE_BATCH, len(layout.state))}
    policy: nn.Module
    if isinstance(values, Coded):
        policy = ThesisPolicy(values)
        examples["ogre"] = torch.zeros(EXAMPLE_BATCH, dtype=torch.int64)
    else:
        values = _advantage_of(values) if isinstance(values, Duelling) else values
        policy = SharedPolicy(CompiledNetwork(values) if isinstance(values, Network) else values.scorer)
        examples["features"] = torch.zeros(EXAMPLE_BATCH, len(layout.actions), len(layout.features))
    examples["open"] = torch.ones(EXAMPLE_BATCH, len(layout.actions))
    model = _export(policy.eval(), examples)
    for node in model.graph.node:
        del node.metadata_props[:]  # Python's stack at each operation, with this computer's paths
    return _in_oldest_format(model)


def _in_oldest_format(model: onnx.ModelProto) -> onnx.ModelProto:
    """Engines refuse versions newer than their own, whether or not the model uses anything new."""
    for opset in range(TORCH_OPSET - 1, 0, -1):
        try:
            older = onnx.version_converter.convert_version(model, opset)
            onnx.checker.check_model(older, full_check=True)
        except (RuntimeError, onnx.version_converter.ConvertError, onnx.checker.ValidationError):
            break
        model = older
    model.ir_version = onnx.helper.find_min_ir_version_for(model.opset_import)
    return model


def _export(policy: nn.Module, examples: dict[str, Tensor]) -> onnx.ModelProto:
    # The exporter remarks on libraries and features that no brain uses.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    batch = torch.export.Dim("batch")
    with warnings.catch_warnings(action="ignore"):
        program: Any = torch.onnx.export(
            policy,
            tuple(examples.values()),
            input_names=list(examples),
            output_names=["values", "action"],
            dynamic_shapes=[{0: batch}] * len(examples),
            opset_version=TORCH_OPSET,
            dynamo=True,
            verbose=False,
        )
    return program.model_proto
