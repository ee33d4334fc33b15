"""A policy as GDScript, in what Godot 3 and Godot 4 have in common."""

import json
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from ogrefield_ai.learner.export.policy import CLOSED, Policy
from ogrefield_ai.learner.export.symbols import Symbol, write_out
from ogrefield_ai.learner.scaling import FARTHEST
from ogrefield_ai.learning.critic.network import LEAK

FORMS = {
    "progress": "_progress",
    "seconds": "_seconds",
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "_divide({}, {})",
    "power": "_power({}, {})",
    "above": "1.0 if {} > {} else 0.0",
    "min": "min({}, {})",
    "max": "max({}, {})",
    "abs": "abs({})",
    "sqrt": "sqrt({})",
}


def _literal(value: Any) -> str:
    """A table has a line for each row."""
    if np.ndim(value) == 2:
        return "[\n" + "".join(f"\t{_literal(row)},\n" for row in value) + "]"
    return f"[{', '.join(map(str, value))}]" if np.ndim(value) else str(value)


def _standing_function(place: int, results: list[Any], constants: dict[Any, str]) -> str:
    """Adds the tables that it reads to `constants`."""
    lines: list[str] = []

    def named(table: Any, kind: type) -> str:
        return constants.setdefault(_literal(np.array(table, kind)), f"TABLE_{len(constants)}")

    def write(symbol: Symbol, operands: list[Any]) -> str:
        texts = [f"({each})" if str(each).startswith("-") else str(each) for each in operands]
        if symbol.operation == "total":
            step = f"_total({named(symbol.table, int)})"
        elif symbol.operation == "dot":
            step = f"_dot({texts[0]}, {named(symbol.table, np.float32)})"
        elif symbol.operation == "layer":
            bias, rows = named(symbol.table[0], np.float32), named(symbol.table[1:], np.float32)
            step = f"_rectified(_weigh({bias}, {rows}, [{', '.join(texts)}]), {LEAK})"
        else:
            step = FORMS[symbol.operation].format(*texts)
        lines.append(f"\tvar v{len(lines)} = {step}\n")
        return f"v{len(lines) - 1}"

    returned = ", ".join(map(str, write_out(results, write)))
    return f"\n\nfunc _standing_{place}(_progress, _seconds):\n{''.join(lines)}\treturn [{returned}]"


def to_gdscript(policy: Policy, description: dict[str, Any]) -> str:
    layout, tables = policy.layout, dict[Any, str]()
    functions = [_standing_function(*each, tables) for each in enumerate(policy.standings)]
    agents = (
        f"{json.dumps(name, ensure_ascii=False)}: {row}" for row, name in enumerate(description["agents"])
    )
    roles = [[place, *role[1:]] for place, role in zip(policy.places, layout.roles.values(), strict=True)]
    constants = {
        "AGENTS": f"{{{', '.join(agents)}}}",
        "MEASURES": json.dumps(layout.measures, ensure_ascii=False),
        "ROLES": f"{roles}  # each agent's place in the groups, its senses and its actions",
        "SENSES": layout.senses,
        "FEATURES": layout.features,
        "DECISIONS_IN_AN_EPISODE": description["decisions_in_an_episode"],
        "TEMPERATURE": description["temperature"],
        "FARTHEST": FARTHEST,
        "CLOSED": CLOSED,
    }
    for name in ("means", "scales", "bias", "from_state", "from_action", "output"):
        constants[name.upper()] = _literal(getattr(policy, name))
    constants |= {name: text for text, name in tables.items()}
    return Template(Path(__file__).with_name("brain.gd").read_text("utf-8")).substitute(
        constants="\n".join(f"const {name} = {text}" for name, text in constants.items()),
        varied=json.dumps(description["varied"]),
        standings="\n".join(functions),
    )
