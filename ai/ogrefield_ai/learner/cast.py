"""Agents that join a game, and leave it."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ogrefield_ai.groups.combining import COMBINING
from ogrefield_ai.groups.group import Group, checked_agents, did_you_mean
from ogrefield_ai.learner.layout import Layout
from ogrefield_ai.learner.samples import Sample


def with_agent(layout: Layout, agent: Hashable, like: Hashable, names: Iterable[str] | None) -> Layout:
    if not isinstance(agent, Hashable) or agent in layout.roles or agent in layout.groups:
        raise ValueError(f"`agent`: {agent!r} can't be a new agent's name. Give it one that is not in use.")
    groups = dict(layout.groups)
    for name in [name for name in groups if like in groups[name].members] if names is None else names:
        if name not in groups:
            raise ValueError(f"`groups`: there is no group {name!r}.{did_you_mean(name, groups)}")
        members = groups[name].members
        groups[name] = _with_members(name, groups[name], {**members, agent: members.get(like, 1.0)})
    return replace(layout, roles={**layout.roles, agent: layout.roles[like]}, groups=groups)


def without_agent(layout: Layout, agent: Hashable) -> Layout:
    groups = dict(layout.groups)
    for name, group in layout.groups.items():
        if agent in group.members:
            others = {member: care for member, care in group.members.items() if member != agent}
            groups[name] = _with_members(name, group, others)
    roles = {other: role for other, role in layout.roles.items() if other != agent}
    checked_agents(roles, groups)
    return replace(layout, roles=roles, groups=groups)


def _with_members(name: str, group: Group, members: Mapping[Any, float]) -> Group:
    if not members:
        raise ValueError(f"`agent` is the last member of {name!r}. Use `finish`, or add another first.")
    try:
        return replace(group, members=members)
    except ValueError:
        kind = "compares two members" if COMBINING[group.combine].sign else "names its members in a formula"
        raise ValueError(
            f"`agent` can't join or leave {name!r}, which {kind}. Put such agents in a 'sum' under it."
        ) from None


def recast_samples(samples: list[Sample], layout: Layout, rows: list[int]) -> list[Sample]:
    """`rows` has the number that each agent had before, or -1 if it is new."""
    nothing = [0.0] * len(layout.measures)
    return [
        sample._replace(totals=[sample.totals[row] if row >= 0 else nothing for row in rows])
        for sample in samples
        if sample.agent in layout.roles
    ]
