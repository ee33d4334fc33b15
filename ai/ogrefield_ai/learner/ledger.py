"""A game's hierarchy in points. The critic's prices suit scores of a few dozen, whatever the game's are."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.groups.arithmetic import CLOCK, Instruction, Program, names_of
from ogrefield_ai.groups.group import Group, agents_under
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy, build_hierarchy, tie_owners
from ogrefield_ai.groups.stakes import make_stakes
from ogrefield_ai.learner.layout import Layout
from ogrefield_ai.learner.state import Core, Measure
from ogrefield_ai.learning.critic.network import CriticWeights
from ogrefield_ai.learning.critic.state import NONE, CriticState, make_critic

POINTS_AN_EPISODE = 20  # for each agent, unless its rewards are fewer than that
# The critic prices an agent's own changes. So that it also heeds what it does to others, it keeps this share
# of its stake, which pays for every change in the shortfall.
STAKE_BESIDE_THE_CRITIC = 0.05
DRIFT = 1.25  # the factor by which a point must be out, before it is found afresh
MEMORY = 20  # episodes


class _InPoints(NamedTuple):
    combine: str
    members: Mapping[str, float]
    ratio: float
    measure: str
    program: Program


def _in_points(group: Group, points: Mapping[str, float]) -> _InPoints:
    """A formula's numbers are in the game's units, so each of its names is turned back into those."""
    program: list[Instruction] = []
    for word, name in group.program:
        program.append((word, name))
        if word == "name" and (name not in CLOCK or name in group.members):
            point = points[name[1] if isinstance(name, tuple) else group.measure]
            program += [("number", point), ("multiply", None)] * (point != 1)
    return _InPoints(group.combine, group.members, group.ratio, group.measure, tuple(program))


def build_ledger(layout: Layout, measures: Rows[Measure]) -> Hierarchy:
    points = {name: float(point) or 1.0 for name, point in zip(layout.measures, measures.point, strict=True)}
    groups = {name: _in_points(group, points) for name, group in layout.groups.items()}
    ledger = build_hierarchy(dict.fromkeys(layout.roles, 1), groups, None, layout.measures)
    for row, group in zip(ledger.groups, layout.groups.values(), strict=True):
        if group.tolerance is not None:
            row.tolerance, row.tolerance_share = group.tolerance / points[group.measure], 0.0
    return ledger


def judges(
    layout: Layout, ledger: Hierarchy, weights: Rows[CriticWeights], state: CriticState
) -> dict[str, Any]:
    """The fields of a Core that follow from its ledger. `weights` has a row for each relation."""
    groups = GroupRow.rows(len(ledger.groups))
    groups[:] = ledger.groups
    groups.is_relation[:] &= ~groups.aim
    critic = make_critic(ledger._replace(groups=groups), weights, state)
    critic.watched[:] = NONE  # nobody says how soon an agent could next gain
    under = agents_under(layout.groups)
    stakes = make_stakes(ledger, list(under.values()))
    counted = [_counted(group, under) for group in layout.groups.values()]
    agents = list(layout.roles)
    for tie, (owner, group) in enumerate(zip(tie_owners(ledger), ledger.ties.group, strict=True)):
        if groups.is_relation[group] and agents[owner] in counted[group]:
            stakes.ties.price[tie] *= STAKE_BESIDE_THE_CRITIC
    return {"stakes": stakes, "critic": critic}


def _counted(group: Group, under: Mapping[str, frozenset[Hashable]]) -> frozenset[Hashable]:
    """The agents whose own totals a group reads. A guard is in `-boss.hurt`, but is not one of them."""
    named = [name[0] if isinstance(name, tuple) else name for name in names_of(group.program)]
    return frozenset().union(*(under.get(name, [name]) for name in named or group.members))


def tolerances_of(layout: Layout, core: Core) -> dict[str, float]:
    """Of the relations that can be met, in the game's own units."""
    return {
        name: float(f"{row.tolerance * (core.measures[row.measure].point or 1.0):.12g}")
        for name, row in zip(layout.groups, core.stakes.ledger.groups, strict=True)
        if row.is_relation and not row.aim
    }


class PointFinder:
    """Follows how much each measure moves in an episode."""

    def __init__(self, measures: int) -> None:
        self.sums = np.zeros((3, measures))  # episodes, amounts for each agent, and changes for each agent

    def refresh(self, measures: Rows[Measure], agents: int) -> bool:
        """After an episode. Returns whether any point has changed."""
        latest = [measures.changes > 0, measures.moved / agents, measures.changes / agents]
        self.sums = self.sums * (1 - 1 / MEMORY) + latest
        changed = False
        for scale, (episodes, moved, changes) in zip(measures, self.sums.T.tolist(), strict=True):
            if scale.changes:
                typical = float(f"{moved / changes:.9g}")  # exact, where all amounts are the same
                point = max(typical, moved / episodes / POINTS_AN_EPISODE)
                # After the first it only grows, or agents that held back would be held to ever less.
                if point > DRIFT * scale.point or (episodes == 1 and point < scale.point / DRIFT):
                    scale.point, changed = point, True
                scale.typical = min(typical / scale.point, 1.0)
        return changed
