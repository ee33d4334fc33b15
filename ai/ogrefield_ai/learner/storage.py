"""A Learner as a safetensors file: numbers and JSON, so that loading one runs no code."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ogrefield_ai.files import checksum, write_atomically
from ogrefield_ai.groups.group import Group
from ogrefield_ai.learner.arguments import checked_layout, whole
from ogrefield_ai.learner.layout import MOST_KINDS, MOST_RELATIONS, Layout
from ogrefield_ai.learner.ledger import PointFinder
from ogrefield_ai.learner.machine import make_core, with_new_ledger
from ogrefield_ai.learner.network import Optimiser
from ogrefield_ai.learner.samples import Sample, Samples
from ogrefield_ai.learner.state import Core
from ogrefield_ai.learning.values.duelling import blank_optimiser

KEY, FORMAT = "ogrefield_learner", 1
MOST_BYTES = 1_000_000_000  # above what the largest Learner saves
_SIGNS_OF_DAMAGE = (
    *(safetensors.SafetensorError, LookupError, TypeError, ValueError),
    *(AttributeError, OverflowError, RecursionError),
)


class Learned(NamedTuple):
    layout: Layout
    core: Core
    optimiser: Optimiser
    points: PointFinder
    samples: Samples


def unlearned(layout: Layout, core: Core) -> Learned:
    return Learned(
        layout, core, blank_optimiser(core.sarsa.values), PointFinder(len(layout.measures)), Samples()
    )


def _columns(learned: Learned) -> dict[str, NDArray[Any]]:
    """Windows on all the numbers that are stored."""
    core, values = learned.core, learned.core.sarsa.values
    tables = {
        "critic": core.critic.weights,
        "inputs": core.spreads,
        "network": values.weights,
        "gradient": values.gradient,
    }
    for name, record in (("payments", core.payments), ("clock", core.clock)):
        tables[name] = np.asarray(record)[None]
    columns = {f"{name}.{part}": rows[part] for name, rows in tables.items() for part in rows.dtype.names}
    for layer, moments in learned.optimiser.items():
        columns |= {f"optimiser.{layer}.{part}": array for part, array in moments.items()}
    return columns | {
        "measures.point": core.measures.point,
        "measures.typical": core.measures.typical,
        "measures.sums": learned.points.sums,
    }


def plain_name(name: Any) -> str | int:
    if not isinstance(name, str | int | np.integer):
        raise ValueError(f"`agents`: a file can't hold the name {name!r}. Name agents by text or by number.")
    return name if isinstance(name, str) else int(name)


def save(learned: Learned, path: Path) -> None:
    layout, learner = learned.layout, learned.core.sarsa
    header = {
        "format": FORMAT,
        "agents": [[plain_name(agent), *role] for agent, role in layout.roles.items()],
        "groups": [
            [
                plain_name(name),
                vars(group) | {"members": [[plain_name(m), a] for m, a in group.members.items()]},
            ]
            for name, group in layout.groups.items()
        ],
        "sizes": {
            name: getattr(layout, name) for name in ("senses", "actions", "features", "kinds", "relations")
        },
        "episodes": int(learner.settings.episodes),
        "learning": bool(learner.settings.learning),
        "varied": bool(learned.core.choosing.varied),
        "stream": int(learner.stream.key),
        "samples": [sample._replace(agent=plain_name(sample.agent)) for sample in learned.samples.kept],
        "stride": learned.samples.stride,
    }
    tensors = {name: np.array(column) for name, column in _columns(learned).items()}
    header["checksum"] = checksum(header, tensors)
    write_atomically(path, safetensors.numpy.save(tensors, {KEY: json.dumps(header, default=float)}))


def load(path: Path) -> Learned:
    path.open("rb").close()  # for the usual error, if it can't be read
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"`path`: {path} is over 1 GB, the limit. It was not written by `Learner.save`.")
    try:
        with safetensors.safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})[KEY])
            if header["format"] <= FORMAT:
                return _restore(header, {name: file.get_tensor(name) for name in file.offset_keys()})
    except _SIGNS_OF_DAMAGE as error:
        raise ValueError(f"`path`: {path} is damaged, or was not written by `Learner.save`.") from error
    raise ValueError(f"`path`: {path} was saved by a newer version of Ogrefield. Upgrade it.")


def _restore(header: dict[str, Any], tensors: dict[str, NDArray[Any]]) -> Learned:
    if header.pop("checksum") != checksum(header, tensors):
        raise ValueError("The checksum differs.")
    layout = _layout(header)
    core = make_core(layout, whole("episodes", header["episodes"], 1), 0)
    core.sarsa.settings.learning = core.critic.state.learning = bool(header["learning"])
    core.sarsa.stream.key, core.choosing.varied = header["stream"], bool(header["varied"])
    samples = Samples([Sample(*each) for each in header["samples"]], whole("stride", header["stride"], 1))
    learned = unlearned(layout, core)._replace(samples=samples)
    for name, column in _columns(learned).items():
        np.copyto(column, tensors[name].reshape(column.shape), "no")
        if not np.isfinite(column).all():
            raise ValueError(f"{name} is not finite.")
    return learned._replace(core=with_new_ledger(core, layout))


def _layout(header: dict[str, Any]) -> Layout:
    """Checked as a new one is, since kernels trust its sizes."""
    groups = {name: Group(**(own | {"members": dict(own["members"])})) for name, own in header["groups"]}
    agents, sizes = header["agents"], header["sizes"]
    kinds, senses, actions = ({each[0]: each[place] for each in agents} for place in (1, 2, 3))
    found = checked_layout(kinds, groups, senses, actions, sizes["features"])
    widest = checked_layout([0], {}, sizes["senses"], sizes["actions"], 0)
    return replace(
        found,
        roles={
            agent: role._replace(kind=whole("kind", kinds[agent], 0)) for agent, role in found.roles.items()
        },
        senses=whole("senses", widest.senses, found.senses),
        actions=whole("actions", widest.actions, found.actions),
        kinds=whole("kinds", sizes["kinds"], 0, MOST_KINDS),
        relations=whole("relations", sizes["relations"], 0, MOST_RELATIONS),
    )
