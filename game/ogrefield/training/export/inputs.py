"""What a port needs to feed an exported brain: what each input means, and real ones to check against."""

import tomllib
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import numpy as np

from ogrefield.agents.layouts import layout_of
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.report.decisions import Observer

MOST_FOLLOWED = 8  # ogres


def definitions(level: Level) -> dict[str, Any]:
    """A sense that nobody has defined, such as one that a user has added, has None."""
    known = tomllib.loads(Path(__file__).with_name("definitions.toml").read_text("utf-8"))
    kind = "thesis" if level.learning.senses == "thesis" else "map" if level.uses_map_rules else "field"
    # A map may have the open field's mechanics too.
    features = known["field"]["features"] | known[kind].get("features", {})
    return {
        "terms": known[kind]["terms"],
        "state": _defined(layout_of(level).state, known[kind]["state"]),
        "action_features": _defined(layout_of(level).features, features),
    }


def _defined(names: Iterable[str], known: Mapping[str, str]) -> dict[str, str | None]:
    return {
        name: known.get(name) or next((text for form, text in known.items() if fnmatchcase(name, form)), None)
        for name in names
    }


def recorded_decisions(brain: Brain, count: int) -> dict[str, Any]:
    """Up to so many, from greedy play: an array for each of the model's inputs, and the game's results."""
    level, layout = brain.level, layout_of(brain.level)
    observer = Observer(level, brain.values_for(level), 0)
    controls = [ogre.control for ogre in level.ogres.values() for _ in range(ogre.count)]
    learners = [who for who, control in enumerate(controls) if control == "learn"]
    followed = learners[:: -(-len(learners) // MOST_FOLLOWED)]
    each = count // len(followed)
    decisions = [one for who in followed for one in observer.follow(who, 2 * each)[:each] if one.mind.options]
    features = np.zeros((len(decisions), len(layout.actions), len(layout.features)), np.float32)
    is_open, values, chosen = np.zeros((3, *features.shape[:2]), np.float32)
    for row, decision in enumerate(decisions):
        for option in decision.mind.options:
            place = row, layout.actions.index(option.name)
            features[place] = list(option.features.values())
            is_open[place], values[place], chosen[place] = 1, option.value, option.chosen
    best = values.max(axis=1, keepdims=True, where=is_open > 0, initial=-np.inf)
    return {
        "state": np.array([list(decision.mind.senses.values()) for decision in decisions], np.float32),
        "ogre": np.array([decision.who for decision in decisions], np.int64),
        "features": features,
        "open": is_open,
        "below_best": (best - values) * is_open,
        "action": chosen.argmax(axis=1),
    }
