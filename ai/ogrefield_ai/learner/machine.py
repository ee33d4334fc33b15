"""A Learner's compiled state, with the entry points that work on it."""

from typing import Any

import numpy as np

from ogrefield_ai.compiled.library import COMPILER
from ogrefield_ai.compiled.pinned import Pinned
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.groups.combining import COMBINING
from ogrefield_ai.groups.judging import Outcome
from ogrefield_ai.learner import entries
from ogrefield_ai.learner.layout import Layout
from ogrefield_ai.learner.ledger import build_ledger, judges
from ogrefield_ai.learner.network import LEAST_BATCH, make_values, with_agents
from ogrefield_ai.learner.state import Account, Choosing, Clock, Core, Measure, Payments, Sizes, Spread
from ogrefield_ai.learning import sarsa
from ogrefield_ai.learning.critic.network import untrained_critic
from ogrefield_ai.learning.critic.state import CriticState
from ogrefield_ai.learning.observation import make_observation
from ogrefield_ai.learning.values import Update

SETTINGS = {
    "lambda_": 0.7,
    "first_alpha": 0.008,
    "last_alpha": 0.0003,
    "first_epsilon": 0.1,
    "last_epsilon": 0.005,
    "first_temperature": 0.15,
    "last_temperature": 0.025,
}
# An observation's size is compiled in. With room for this many, most games share their machine code.
USUAL_ACTIONS, USUAL_INPUTS = 32, 64

NO_FEATURES, NO_MASK = np.zeros((0, 0, 0)), np.zeros((0, 0), bool)


def make_core(layout: Layout, episodes: int, seed: int) -> Core:
    agents, state = len(layout.roles), len(layout.state_names)
    relations = sum(COMBINING[group.combine].is_relation for group in layout.groups.values())
    measures = Measure.rows(len(layout.measures), typical=1)
    actions = max(layout.actions, USUAL_ACTIONS)
    observation = make_observation(
        actions, max(state, USUAL_INPUTS), max(layout.features or layout.actions, USUAL_ACTIONS)
    )
    values = make_values(layout, len(observation.values), seed)
    settings = sarsa.Settings.one(learning=True, episodes=episodes, **SETTINGS)
    critic_state = CriticState.one(learning=True, foresight=True, episodes=episodes)
    ledger = build_ledger(layout, measures)
    return Core(
        sizes=Sizes.one(
            senses=layout.senses, kinds=layout.kinds, relations=layout.relations, features=layout.features
        ),
        choosing=Choosing.one(),
        clock=Clock.one(step_at=LEAST_BATCH),
        spreads=Spread.rows(state + layout.features),
        payments=Payments.one(),
        measures=measures,
        accounts=_accounts(layout),
        totals=np.zeros((agents, len(measures))),
        sarsa=sarsa.Learner(settings, values, sarsa.make_memories(agents), Update.one(), make_stream(seed)),
        observation=observation,
        inputs=np.zeros(state),
        outcomes=Outcome.rows(len(layout.groups)),
        **judges(layout, ledger, untrained_critic(relations, seed), critic_state),
    )


def _accounts(layout: Layout) -> Any:
    kinds, _, actions = zip(*layout.roles.values(), strict=True)
    return Account.rows(len(kinds), kind=kinds, actions=actions)


def with_cast(core: Core, layout: Layout, rows: list[int]) -> Core:
    """For other agents. `rows` has the number that each had before, or -1 if it is new."""
    before = np.array(rows)
    stays = before >= 0
    accounts, memories = _accounts(layout), sarsa.make_memories(len(rows))
    totals = np.zeros((len(rows), len(core.measures)))
    tables: Any = (accounts, core.accounts), (memories, core.sarsa.memories), (totals, core.totals)
    for new, old in tables:
        new[stays] = old[before[stays]]
    learner = core.sarsa._replace(memories=memories, values=with_agents(core.sarsa.values, before))
    return core._replace(accounts=accounts, totals=totals, sarsa=learner)


def with_new_ledger(core: Core, layout: Layout) -> Core:
    """After its points or its agents have changed. It is empty until it is refilled."""
    ledger = build_ledger(layout, core.measures)
    return core._replace(**judges(layout, ledger, core.critic.weights, core.critic.state))


class Machine:
    def __init__(self, core: Core) -> None:
        self.core, self.address = core, Pinned(COMPILER, core)
        rows, numbers = np.zeros(1, np.int64), np.zeros((1, 1))
        self.act = COMPILER.entry(
            entries.act, self.address, rows, numbers, NO_FEATURES, NO_MASK, 0.0, 0.0, rows
        )
        self.report = COMPILER.entry(entries.report, self.address, rows, 0, numbers[0])
        self._manage = COMPILER.entry(entries.manage, self.address, 0)

    def manage(self, task: int) -> None:
        self._manage(self.address, task)

    def __reduce__(self) -> tuple[Any, ...]:
        return Machine, (self.core,)
