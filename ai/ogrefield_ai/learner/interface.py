"""Characters for any game, which learn inside it to keep the relations that it states."""

import math
from collections import deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ogrefield_ai.compiled.copying import Copyable
from ogrefield_ai.groups.group import SCORE, Group, did_you_mean, unknown_measure
from ogrefield_ai.groups.judging import MOST_OF_THE_TIME
from ogrefield_ai.learner import cast, storage
from ogrefield_ai.learner.arguments import (
    MOST_AGENTS,
    REFUSALS,
    Count,
    checked_layout,
    checked_options,
    checked_time,
    numbers,
    refuse_too_many,
    whole,
    wrong_shape,
)
from ogrefield_ai.learner.entries import (
    BEGIN,
    END,
    LARGEST,
    NO_POINT_YET,
    REFILL,
    STEP_IS_DUE,
    SWITCH,
    UNTOLD,
)
from ogrefield_ai.learner.layout import Layout
from ogrefield_ai.learner.ledger import tolerances_of
from ogrefield_ai.learner.machine import NO_FEATURES, NO_MASK, Machine, make_core, with_cast, with_new_ledger
from ogrefield_ai.learner.network import take_step
from ogrefield_ai.learner.samples import Sample
from ogrefield_ai.learner.state import Core, Indices

RECENT_EPISODES = 100
SETTLED = 0.5  # of its training, after which a point stays what it is
OVERRUN = 1.5  # the most that `progress` may be. A game's last step often goes a little past 1


class Learner(Copyable):
    """One brain for all of a game's agents. An agent that never calls `act`, such as a person, only counts.

    `senses` and `actions` are how many each agent has, or a map from each agent to its own number. With
    `features`, each action is described by so many numbers, and `actions` is the most that are on offer.
    Over `episodes`, it explores less and learns more gently.
    """

    def __init__(
        self,
        agents: Iterable[Hashable],
        groups: Mapping[str, Group],
        senses: Count,
        actions: Count,
        *,
        features: int = 0,
        episodes: int = 500,
        seed: int = 0,
    ) -> None:
        layout = checked_layout(agents, groups, senses, actions, features)
        core = make_core(layout, whole("episodes", episodes, 1), whole("seed", seed, 0))
        self._start(storage.unlearned(layout, core))

    def _start(self, learned: storage.Learned) -> None:
        self._optimiser, self._points = learned.optimiser, learned.points
        self._samples, self._until_sample = learned.samples, 0
        self._recent: deque[Any] = deque(maxlen=RECENT_EPISODES)
        self._one, self._chosen, self._amount = np.zeros(1, np.int64), np.zeros(1, np.int64), np.zeros(1)
        self._use(learned.layout, learned.core, BEGIN)

    def _use(self, layout: Layout, core: Core, task: int) -> None:
        self._layout, self._machine = layout, Machine(core)
        self._rows = {agent: row for row, agent in enumerate(layout.roles)}
        self._everyone = np.arange(len(self._rows), dtype=np.int64)
        self._machine.manage(task)

    def act(
        self,
        agent: Hashable,
        senses: ArrayLike = (),
        progress: float | None = None,
        *,
        features: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        seconds: float | None = None,
    ) -> int:
        """The number of the agent's next action. `progress` is how much of the episode has gone, 0 to 1."""
        self._one[0] = self._row(agent)
        role, seen = self._layout.roles[agent], numbers("senses", senses)
        if seen.shape != (role.senses,):
            raise wrong_shape("senses", seen, (role.senses,), "a number for each sense")
        if features is not None or mask is not None or self._layout.features:
            features, mask = checked_options(self._layout, (), role.actions, features, mask)
        self._decide(self._one, seen[None], features, mask, progress, seconds, self._chosen)
        return self._chosen.item()

    def act_batch(
        self,
        agents: Sequence[Hashable] | None,
        senses: ArrayLike,
        progress: float | None = None,
        *,
        features: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        seconds: float | None = None,
    ) -> Indices:
        """As `act`, with a row for each of `agents`, or with None for every agent. Pad short rows."""
        rows, seen, layout = self._rows_of(agents), numbers("senses", senses), self._layout
        if seen.shape != (len(rows), layout.senses):
            raise wrong_shape("senses", seen, (len(rows), layout.senses), "a row for each agent")
        if features is not None or mask is not None or layout.features:
            features, mask = checked_options(layout, rows.shape, layout.actions, features, mask)
        chosen = np.empty(len(rows), np.int64)
        if len(rows):
            self._decide(rows, seen, features, mask, progress, seconds, chosen)
        return chosen

    def _decide(
        self,
        rows: Indices,
        senses: Any,
        features: Any,
        mask: Any,
        progress: Any,
        seconds: Any,
        chosen: Indices,
    ) -> None:
        machine = self._machine
        if outcome := machine.act(
            machine.address,
            rows,
            senses,
            NO_FEATURES if features is None else features,
            NO_MASK if mask is None else mask,
            UNTOLD if progress is None else checked_time("progress", progress, OVERRUN, "from 0 to 1"),
            UNTOLD if seconds is None else checked_time("seconds", seconds, LARGEST, "0 or more"),
            chosen,
        ):
            if outcome != STEP_IS_DUE:
                raise ValueError(REFUSALS[outcome])
            take_step(machine.core, self._optimiser)
        self._until_sample -= 1
        if self._until_sample < 0:
            self._keep_sample(rows, senses, features, mask)

    def _keep_sample(self, rows: Indices, *arrays: Any) -> None:
        core, row = self._machine.core, len(self._samples.kept) % len(rows)
        senses, features, mask = (None if each is None else each[row].tolist() for each in arrays)
        agent, clock = self.agents[rows[row]], (float(core.clock.progress), float(core.clock.seconds))
        sample = Sample(agent, senses or [], features, mask, *clock, core.totals.tolist())
        self._until_sample = self._samples.add(sample)

    def reward(self, agent: Hashable, amount: float, measure: str = SCORE) -> None:
        """Adds to one of the agent's totals. Call it whenever that changes, for people and scripts too."""
        self._one[0] = self._row(agent)
        try:
            self._amount[0] = math.fsum((amount,))
        except (TypeError, OverflowError):
            raise ValueError(f"`amount` is {amount!r}. It must be a number.") from None
        self._report(self._one, measure, self._amount)

    def reward_batch(
        self, agents: Sequence[Hashable] | None, amounts: ArrayLike, measure: str = SCORE
    ) -> None:
        rows, given = self._rows_of(agents), numbers("amounts", amounts)
        if given.shape != rows.shape:
            raise wrong_shape("amounts", given, rows.shape, "a number for each agent")
        self._report(rows, measure, given)

    def _report(self, rows: Indices, measure: str, amounts: Any) -> None:
        machine, measures = self._machine, self._layout.measures
        if measure not in measures:
            raise unknown_measure(measure, measures)
        refusal = machine.report(machine.address, rows, measures.index(measure), amounts)
        if refusal == NO_POINT_YET:
            machine.core.measures[measures.index(measure)].point = np.abs(amounts).max()
            self._use(self._layout, with_new_ledger(machine.core, self._layout), REFILL)
            self._report(rows, measure, amounts)
        elif refusal:
            raise ValueError(REFUSALS[refusal])

    def finish(self, agent: Hashable) -> None:
        """The agent is out, and nothing more comes of what it did. Its totals stay, and it may act again."""
        self._machine.manage(self._row(agent))

    def end_episode(self) -> None:
        """Every agent finishes, the relations are judged, and all totals go back to 0."""
        self._machine.manage(END)
        core = self._machine.core
        self._recent.append(core.outcomes.time_met >= MOST_OF_THE_TIME)
        if self.learning:
            clock = core.clock
            clock.episodes += 1
            clock.usual_decisions += (clock.decisions - clock.usual_decisions) / min(clock.episodes, 20)
            unsettled = clock.episodes <= max(SETTLED * core.sarsa.settings.episodes, 1)
            if unsettled and self._points.refresh(core.measures, len(self._rows)):
                self._use(self._layout, with_new_ledger(core, self._layout), REFILL)
        self._machine.manage(BEGIN)

    def add(self, agent: Hashable, like: Hashable, groups: Iterable[str] | None = None) -> None:
        """A new agent, of the same kind as `like`. It joins `groups`, or else that agent's."""
        self._row(like, "like")
        refuse_too_many("agents", [*self._rows, agent], MOST_AGENTS)
        self._recast(cast.with_agent(self._layout, agent, like, groups))

    def remove(self, agent: Hashable) -> None:
        """Takes the agent, and its totals, out of every group for good."""
        self._row(agent)
        layout = cast.without_agent(self._layout, agent)
        self.finish(agent)
        self._recast(layout)

    def _recast(self, layout: Layout) -> None:
        rows = [self._rows.get(agent, -1) for agent in layout.roles]
        self._samples.kept = cast.recast_samples(self._samples.kept, layout, rows)
        self._use(layout, with_new_ledger(with_cast(self._machine.core, layout, rows), layout), REFILL)

    @property
    def agents(self) -> list[Any]:
        return list(self._rows)

    @property
    def measures(self) -> tuple[str, ...]:
        return self._layout.measures

    @property
    def episodes_learned(self) -> int:
        return int(self._machine.core.clock.episodes)

    @property
    def learning(self) -> bool:
        """If not, agents take their best actions and nothing changes."""
        return bool(self._machine.core.sarsa.settings.learning)

    @learning.setter
    def learning(self, learning: bool) -> None:
        if bool(learning) != self.learning:
            core = self._machine.core
            core.sarsa.settings.learning = core.critic.state.learning = bool(learning)
            self._recent.clear()
            self._machine.manage(SWITCH)

    @property
    def varied(self) -> bool:
        """If so, with `learning` off, it picks at random among the best actions and those close behind."""
        return bool(self._machine.core.choosing.varied)

    @varied.setter
    def varied(self, varied: bool) -> None:
        self._machine.core.choosing.varied = bool(varied)
        if not self.learning:
            self._machine.manage(SWITCH)

    @property
    def met(self) -> dict[str, float]:
        """The share of the last 100 episodes that met each relation, since `learning` last changed."""
        shares = np.mean(self._recent, axis=0) if self._recent else np.zeros(len(self._layout.groups))
        by_name = dict(zip(self._layout.groups, shares.tolist(), strict=True))
        return {name: by_name[name] for name in self.tolerances}

    @property
    def tolerances(self) -> dict[str, float]:
        """For each relation, the shortfall that counts as met, in the game's own units."""
        return tolerances_of(self._layout, self._machine.core)

    def save(self, path: str | PathLike[str]) -> None:
        """All that it has learned, but not the episode under way."""
        storage.save(self._learned, Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        learner = cls.__new__(cls)
        learner._start(storage.load(Path(path)))
        return learner

    def export(self, path: str | PathLike[str]) -> Path:
        """Writes a .gd or an .onnx file, and recorded decisions as JSON, whose path it returns."""
        from ogrefield_ai.learner.export import export

        return export(self._learned, Path(path))

    @property
    def _learned(self) -> storage.Learned:
        return storage.Learned(self._layout, self._machine.core, self._optimiser, self._points, self._samples)

    def _row(self, agent: Hashable, argument: str = "agent") -> int:
        try:
            return self._rows[agent]
        except (KeyError, TypeError):
            remedy = did_you_mean(agent, self._rows) or " `add` takes in a new one."
            raise ValueError(
                f"`{argument}`: {agent!r} is not one of this learner's agents.{remedy}"
            ) from None

    def _rows_of(self, agents: Sequence[Hashable] | None) -> Indices:
        if agents is None:
            return self._everyone
        try:
            return np.fromiter(map(self._rows.__getitem__, agents), np.int64)
        except (KeyError, TypeError):
            if not isinstance(agents, Iterable):
                raise ValueError("`agents` must be a list of names, or None for every agent.") from None
            return np.array([self._row(agent, "agents") for agent in agents])
