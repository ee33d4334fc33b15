"""A policy as an ONNX model, in float32 and the plainest operations. Importing this imports onnx."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from ogrefield_ai.learner.export.policy import CLOSED, Policy
from ogrefield_ai.learner.export.symbols import Symbol, write_out
from ogrefield_ai.learner.scaling import FARTHEST
from ogrefield_ai.learning.critic.network import LEAK

OPSET = 13
NAMES = {"subtract": "Sub", "multiply": "Mul"}  # other operations have our names


class _Graph:
    """A value is its name. A single number for each of a batch is [batch, 1]."""

    def __init__(self, totals: int) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[tuple[Any, ...], onnx.TensorProto] = {}
        self.totals = totals
        self.flat_totals = self("Flatten", "totals")
        self.clock = {name: self("Unsqueeze", name, np.array([1])) for name in ("progress", "seconds")}
        self.zero = self("Mul", self.clock["seconds"], 0.0)

    def __call__(self, operation: str, *operands: Any, name: str = "", **attributes: Any) -> str:
        """An operand that is not a name is a constant: int64 if it is an array of integers."""
        name = name or f"v{len(self.nodes)}"
        inputs = [each if isinstance(each, str) else self._constant(np.asarray(each)) for each in operands]
        self.nodes.append(helper.make_node(operation, inputs, [name], **attributes))
        return name

    def _constant(self, array: Any) -> str:
        array = array.astype(np.int64 if array.dtype.kind == "i" else np.float32)
        tensor = numpy_helper.from_array(array, f"c{len(self.constants)}")
        return self.constants.setdefault((array.dtype, array.shape, array.tobytes()), tensor).name

    def side_by_side(self, columns: list[Any], name: str = "") -> str:
        whole = (each if isinstance(each, str) else self("Add", self.zero, each) for each in columns)
        return self("Concat", *whole, axis=1, name=name)

    def write(self, symbol: Symbol, operands: list[Any]) -> str:
        match symbol.operation, operands:
            case "progress", _:
                return self("Min", self.clock["progress"], 1.0)
            case "seconds", _:
                return self.clock["seconds"]
            case "total", _:
                return self(
                    "MatMul", self.flat_totals, 1.0 * np.isin(range(self.totals), symbol.table)[:, None]
                )
            case "layer", _:
                sums = self(
                    "Add", self("MatMul", self.side_by_side(operands), symbol.table[1:]), symbol.table[0]
                )
                return self("LeakyRelu", sums, alpha=LEAK)
            case "dot", [units]:
                return self("MatMul", units, np.array(symbol.table)[:, None])
            case "above", _:
                return self._as_number(self("Greater", *operands))
            case "divide", [a, b]:
                return self("Where", self("Equal", b, 0.0), self.zero, self("Div", a, b))
            case "power", [a, b]:
                no_root = self("And", self("Less", a, 0.0), self("Greater", b, self("Floor", b)))
                undefined = self("Or", self("Equal", a, 0.0), no_root)
                value = self("Where", undefined, self._as_number(self("Equal", b, 0.0)), self("Pow", a, b))
                return self("Add", value, self.zero)
        return self(NAMES.get(symbol.operation, symbol.operation.title()), *operands)

    def _as_number(self, truth: str) -> str:
        return self("Cast", truth, to=TensorProto.FLOAT)

    def standardised(self, inputs: str, means: Any, scales: Any) -> str:
        return self("Clip", self("Mul", self("Sub", inputs, means), scales), -FARTHEST, FARTHEST)


def _standing(node: _Graph, policy: Policy) -> str:
    """Each place's is worked out, and the agent's own is kept."""
    width = len(policy.standings[0])
    columns = write_out([each for standing in policy.standings for each in standing], node.write)
    place = node("Gather", np.array(policy.places)[:, None], "agent")
    chosen = node.side_by_side(columns[:width])
    for index in range(1, len(policy.standings)):
        own = node.side_by_side(columns[index * width : (index + 1) * width])
        chosen = node("Where", node("Equal", place, np.array(index)), own, chosen)
    return node("Identity", chosen, name="standing")


def _choose(node: _Graph, policy: Policy, standing: str) -> None:
    layout, count = policy.layout, len(policy.from_state)
    state = node.side_by_side(["senses"] * bool(layout.senses) + [standing])
    scaled = node.standardised(state, policy.means[:count], policy.scales[:count])
    sums = node(
        "Unsqueeze", node("Add", node("MatMul", scaled, policy.from_state), policy.bias), np.array([1])
    )
    by_action: Any = policy.from_action
    if layout.features:
        features = node.standardised("features", policy.means[count:], policy.scales[count:])
        by_action = node("MatMul", features, by_action)
    hidden = node("Relu", node("Add", sums, by_action))
    values = node("Squeeze", node("MatMul", hidden, policy.output[:, None]), np.array([2]))
    own = 1.0 * (np.arange(layout.actions) < [[role.actions] for role in layout.roles.values()])
    is_open = node("Greater", node("Mul", "open", node("Gather", own, "agent")), 0.0)
    best = node("ReduceMax", node("Where", is_open, values, CLOSED), axes=[1])
    node("Where", is_open, node("Sub", values, best), CLOSED, name="advantages")
    node("ArgMax", "advantages", axis=1, keepdims=0, name="action")


def to_onnx(policy: Policy, description: str) -> onnx.ModelProto:
    layout = policy.layout
    node = _Graph(len(layout.roles) * len(layout.measures))
    _choose(node, policy, _standing(node, policy))
    inputs = {
        "agent": (),
        "senses": (layout.senses,),
        "features": (layout.actions, layout.features),
        "open": (layout.actions,),
        "progress": (),
        "seconds": (),
        "totals": (len(layout.roles), len(layout.measures)),
    }
    outputs = {"standing": (len(policy.standings[0]),), "advantages": (layout.actions,), "action": ()}
    graph = helper.make_graph(
        node.nodes, "brain", _ports(inputs), _ports(outputs), list(node.constants.values())
    )
    return helper.make_model_gen_version(
        graph,
        opset_imports=[helper.make_opsetid("", OPSET)],
        producer_name="ogrefield",
        doc_string=description,
    )


def _ports(shapes: dict[str, Any]) -> list[onnx.ValueInfoProto]:
    return [
        helper.make_tensor_value_info(
            name, TensorProto.INT64 if name in ("agent", "action") else TensorProto.FLOAT, ["batch", *shape]
        )
        for name, shape in shapes.items()
        if all(shape)
    ]
