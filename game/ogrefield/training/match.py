"""A match to watch or play: the simulation, stepped a few ticks at a time."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

from ogrefield.agents.controls import Control
from ogrefield.agents.learned import untrained_values
from ogrefield.agents.maps.orders import ClanOrders
from ogrefield.agents.maps.scripts import orders_of
from ogrefield.agents.simulation import make_simulation
from ogrefield.arguments import refusal
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.goals import JUDGING_TICKS, Referee, Result
from ogrefield.training.inspection import Inspection, inspect
from ogrefield.world.build import Purpose
from ogrefield.world.snapshot import Snapshot
from ogrefield.world.spectate import Onlooker
from ogrefield.world.sprint import breath_of
from ogrefield.world.state import NONE
from ogrefield_ai.compiled.copying import Copyable


class Match(Copyable):
    """Episode n of a seed is the same as in `eval`, however many ticks are taken at a time."""

    def __init__(
        self, level: Level, brain: Brain | None, seed: int = 0, episode: int = 0, can_rerun: bool = True
    ) -> None:
        self._can_rerun = can_rerun  # which takes keeping every brain that it is given in an episode
        self.level, self.brain, self.seed = level, brain, seed
        self.player: int | None = None
        values = brain.values_for(level) if brain else untrained_values(level, seed)
        self._simulation = make_simulation(level, values, seed, Purpose.EVALUATION)
        self._world, minds = self._simulation.world, self._simulation.minds
        self._controllers, self._stand_in = minds.controllers, minds.scripts.stand_in
        self._onlooker = Onlooker(self._world)
        self._controls, self._speeds = self._controllers.control.copy(), self._world.ogres.speed.copy()
        self._players_ogre = int(self._stand_in.who)
        self._orders = orders_of(level)
        self._clan = ClanOrders(level, self._world, minds, values, Purpose.EVALUATION)
        self.heights = self._world.heights
        self.begin(episode)

    @property
    def episode(self) -> int:
        return int(self._world.clock.episode)

    @property
    def tick(self) -> int:
        return int(self._world.clock.tick)

    @property
    def over(self) -> bool:
        return bool(self._world.clock.over or (self._referee and self._referee.has_ended))

    def begin(self, episode: int) -> None:
        """Starts that episode, with everyone in place and nobody yet on the move."""
        self._simulation.skip_to(episode)
        self._simulation.minds = self._clan.under(self.level.first_order, self._simulation.minds)
        self._referee = Referee(self.level, self.level.goal) if self.level.goal else None
        self._opening = (self.brain, self.player)
        self._inputs: list[tuple[int, Callable[..., None], tuple[Any, ...]]] = []
        self._simulation.play(until=-1)
        if self.level.uses_map_rules:
            self._simulation.minds.scripts.open_to_player[:] = False
        self.steer(0.0, 0.0)

    def advance(self, ticks: int) -> None:
        """Stops short if the episode ends; `begin` starts another."""
        until = self.tick + ticks
        while (tick := self.tick) < until and not self.over:
            due = (tick // JUDGING_TICKS + 1) * JUDGING_TICKS if self._referee else until
            self._simulation.play(until=min(until, due))
            if self._referee and self.tick == due:
                self._referee.follow(self.snapshot())

    def snapshot(self) -> Snapshot:
        snapshot = self._onlooker.snapshot()
        has_ended = self._referee and self._referee.has_ended
        return dataclasses.replace(snapshot, over=True) if has_ended else snapshot

    def result(self) -> Result | None:
        """By the level's goal, if it has one: as it is, or as it would be if the match ended now."""
        return self._referee.result(self.snapshot()) if self._referee else None

    def use_brain(self, brain: Brain) -> None:
        self._simulation.use(brain.values_for(self.level))
        self.brain = brain
        self._log(Match.use_brain, brain)

    @property
    def players_ogre(self) -> int | None:
        """The level's `control: player` ogre. A stand-in plays it until it is taken over."""
        return None if self._players_ogre == NONE else self._players_ogre

    def take_over(self, ogre: int | None) -> None:
        """Puts the player in one ogre, from its next move, and gives any other back."""
        self.player, ogres = ogre, self._world.ogres
        self._controllers.control[:] = self._controls
        self._stand_in.who = NONE if ogre == self._players_ogre else self._players_ogre
        if ogre is not None:
            ogres.order[ogre] = 0
            self._controllers.control[ogre], ogres.speed[ogre] = Control.PLAYER, self._speeds[ogre]
        self._log(Match.take_over, ogre)
        self.steer(0.0, 0.0)

    def steer(self, x: float, y: float, trigger: bool = False, sprint: bool = False) -> None:
        """The player's heading, until the next call. Length 1 or more is full speed, and 0 stands still.

        While `trigger` is held, it shoots at the nearest rival in range whenever its crossbow is loaded.
        While `sprint` is, it runs until its `breath` is gone, and is then winded for a while.
        """
        if self.player is not None:
            ogre = self._world.ogres[self.player]
            ogre.steer_x, ogre.steer_y, ogre.trigger, ogre.sprint = x, y, trigger, sprint
            self._log(Match.steer, x, y, trigger, sprint)

    @property
    def breath(self) -> float:
        """The player's, from 0 to 1. A sprint spends it."""
        return 1.0 if self.player is None else breath_of(self._world.ogres[self.player])

    @property
    def winded(self) -> bool:
        """The player is slow, and can't sprint, until all its breath is back."""
        return self.player is not None and bool(self._world.ogres[self.player].winded)

    def orders(self) -> list[str]:
        """The actions that the player's ogre could be told to carry out, as of its latest move."""
        if self.player is None or not self.level.uses_map_rules:
            return []
        is_open = self._simulation.minds.scripts.open_to_player
        return [name for name, action in self._orders.items() if is_open[action]]

    @property
    def standing_order(self) -> str | None:
        """The one that the player's ogre is carrying out."""
        action = NONE if self.player is None or not self._orders else self._world.ogres[self.player].order
        return next((name for name, each in self._orders.items() if each == action), None)

    def order(self, name: str) -> None:
        """One of `orders`. It stands until the player steers, or it can no longer be carried out."""
        if name not in self._orders:
            raise refusal(
                "name", name, f"Give one of this level's orders: {', '.join(self._orders) or 'none'}."
            )
        if self.player is not None:
            self._world.ogres[self.player].order = self._orders[name]
            self._log(Match.order, name)

    @property
    def clan_order(self) -> str | None:
        """The one that stands. With None, the level's own groups do."""
        return self._clan.standing

    def order_clan(self, name: str) -> None:
        """One of the level's `orders`. It stands from each ogre's next step until another is given."""
        if name not in self.level.orders:
            known = ", ".join(self.level.orders) or "none"
            raise refusal("name", name, f"Give one of this level's `orders`: {known}.")
        if name != self.clan_order and not self.over:
            giver = self._players_ogre if self.player is None else self.player
            self._simulation.minds = self._clan.give(name, self._simulation.minds, giver)
            self._log(Match.order_clan, name)

    def inspect(self, ogre: int) -> Inspection:
        """What the ogre makes of things. Its senses and values appear from its next decision on."""
        minds = self._simulation.minds
        if minds.state.watched != ogre:
            minds.state.watched, minds.watched[0].actions = ogre, 0
        return inspect(*self._clan.as_ordered(), minds, ogre)

    def _log(self, method: Callable[..., None], *arguments: Any) -> None:
        if self._can_rerun:
            self._inputs.append((self.tick, method, arguments))

    def rerun(self) -> Iterator[Snapshot]:
        """A snapshot for each tick of the episode so far, played again from its inputs. Thread-safe."""
        (brain, player), inputs, last = self._opening, list(self._inputs), self.tick
        again = Match(self.level, brain, self.seed)
        again.take_over(player)
        again.begin(self.episode)
        return again._follow(inputs, last)

    def _follow(
        self, inputs: list[tuple[int, Callable[..., None], tuple[Any, ...]]], last: int
    ) -> Iterator[Snapshot]:
        inputs.reverse()
        yield self.snapshot()
        while self.tick < last and not self.over:
            while inputs and inputs[-1][0] <= self.tick:
                _, method, arguments = inputs.pop()
                method(self, *arguments)
            self.advance(1)
            yield self.snapshot()
