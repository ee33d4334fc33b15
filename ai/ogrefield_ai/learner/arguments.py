"""Checking what a game hands to a Learner. Every error names the argument."""

from collections.abc import Hashable, Iterable, Mapping, Sized
from numbers import Integral
from typing import Any

import numpy as np

from ogrefield_ai.groups.group import Group, agents_under, checked_agents, measures_of
from ogrefield_ai.learner import entries
from ogrefield_ai.learner.layout import Layout, make_roles, sensed_relations

MOST_SENSES, MOST_ACTIONS, MOST_FEATURES = 1024, 256, 256
MOST_AGENTS, MOST_GROUPS = 20_000, 1_000
MOST_PLACES = 2_000_000  # an agent has one in each group above it
_NOT_FINITE = f"has a number that is nan, infinite or beyond {entries.LARGEST:g}."
REFUSALS = {
    entries.BAD_SENSES: f"`senses` {_NOT_FINITE}",
    entries.BAD_FEATURES: f"`features` {_NOT_FINITE}",
    entries.BAD_AMOUNT: f"`amount` {_NOT_FINITE}",
    entries.NONE_OPEN: "`mask` leaves an agent no open action. Give it one, such as waiting.",
}

Count = int | Mapping[Any, int]


def whole(name: str, value: Any, least: int, most: int = 2**62) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        span = f"{least} or more" if most == 2**62 else f"from {least} to {most:,}"
        raise ValueError(f"`{name}` is {value!r}. It must be a whole number, {span}.")
    return int(value)


def refuse_too_many(name: str, given: Any, most: int) -> None:
    if isinstance(given, Sized) and len(given) > most:
        raise ValueError(f"`{name}` has {len(given):,} names; the limit is {most:,}. Use several learners.")


def checked_layout(
    agents: Iterable[Hashable], groups: Mapping[str, Group], senses: Count, actions: Count, features: int
) -> Layout:
    refuse_too_many("agents", agents, MOST_AGENTS)
    refuse_too_many("groups", groups, MOST_GROUPS)
    rows = checked_agents(agents, groups)
    refuse_too_many("agents", rows, MOST_AGENTS)  # which may have come from a generator
    if (places := sum(map(len, agents_under(groups).values()))) > MOST_PLACES:
        raise ValueError(
            f"`groups` have {places:,} agents under them, added up; the limit is {MOST_PLACES:,}. "
            "Use fewer levels of groups."
        )
    roles = make_roles(
        _for_each("senses", senses, rows, 0, MOST_SENSES),
        _for_each("actions", actions, rows, 1, MOST_ACTIONS),
    )
    kinds, most_senses, most_actions = map(max, zip(*roles.values(), strict=True))
    return Layout(
        roles=roles,
        groups=dict(groups),
        measures=measures_of(groups),
        senses=most_senses,
        actions=most_actions,
        features=whole("features", features, 0, MOST_FEATURES),
        kinds=kinds + 1 if kinds else 0,
        relations=sensed_relations(groups),
    )


def _for_each(name: str, given: Count, agents: Iterable[Any], least: int, most: int) -> dict[Any, int]:
    if not isinstance(given, Mapping):
        return dict.fromkeys(agents, whole(name, given, least, most))
    return {agent: whole(f"{name}[{agent!r}]", given.get(agent), least, most) for agent in agents}


def numbers(name: str, given: Any, kind: type = np.float64) -> Any:
    """Laid out as kernels need them."""
    try:
        return np.asarray(given, kind, "C")
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            f"`{name}` must be numbers, in rows of equal length, and not {given!r:.80}."
        ) from None


def wrong_shape(name: str, given: Any, wanted: tuple[int, ...], meaning: str) -> ValueError:
    return ValueError(f"`{name}` has the shape {given.shape}, where {wanted} is needed: {meaning}.")


def checked_time(name: str, value: Any, most: float, span: str) -> float:
    try:
        if 0 <= value <= most:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"`{name}` is {value!r}. It must be a number, {span}.")


def checked_options(layout: Layout, lead: tuple[int, ...], actions: int, features: Any, mask: Any) -> Any:
    """The features and the mask, each with a row for each agent or as None. `lead` is () for one agent."""
    if (features is None) != (layout.features == 0):
        raise ValueError(
            f"`features` is missing. Give {layout.features} numbers for each action."
            if layout.features
            else "`features` was given, but this learner has fixed actions. Make it with `features=N`."
        )
    if features is not None:
        features = numbers("features", features)
        given = features.shape[-2] if features.ndim == len(lead) + 2 else actions
        actions = min(max(given, 1), actions)
        if features.shape != (wanted := (*lead, actions, layout.features)):
            meaning = f"a row for each action, from 1 to {layout.actions} of them"
            raise wrong_shape("features", features, wanted, meaning)
        features = features if lead else features[None]
    if mask is not None:
        mask = numbers("mask", mask, np.bool_)
        if mask.shape != (*lead, actions):
            raise wrong_shape("mask", mask, (*lead, actions), "true or false for each action")
        mask = mask if lead else mask[None]
    return features, mask
