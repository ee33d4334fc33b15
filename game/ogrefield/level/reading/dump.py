"""A level written out in full, as runs and replays hold it."""

import json
from collections.abc import Iterator
from typing import Any

import yaml

from ogrefield.level import limits
from ogrefield.level.kinds import AnyLevel
from ogrefield.level.problems import Fault
from ogrefield.level.reading.document import values_in
from ogrefield.level.sections.model import Level

DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
TEXT_TAG = "tag:yaml.org,2002:str"


class _Block(str):
    """Text that is written line for line."""


DUMPER.add_representer(_Block, lambda dumper, text: dumper.represent_scalar(TEXT_TAG, str(text), style="|"))


def dump_level(level: AnyLevel) -> str:
    """The level as YAML, with every default written out. It loads back equal."""
    data = _written_out(level)
    return yaml.dump(
        data, Dumper=DUMPER, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110
    )


def dump_faults(level: Level) -> Iterator[Fault]:
    """Defaults and aliases can take a level past the limits on a file, and its run could then never open."""
    data = _written_out(level)
    # JSON is far quicker to write than YAML, and at least half as long.
    if _count_values(data) > limits.VALUES or 2 * len(json.dumps(data)) > limits.FILE_BYTES:
        yield Fault(
            ("ogres",),
            "With every default written out, the level would be too large to save in a run. "
            "Use `count` for ogres that are alike, or shorter names.",
        )


def _written_out(level: AnyLevel) -> dict[str, Any]:
    data = level.model_dump(mode="json", by_alias=True, exclude_none=True)
    data["learning"] = level.learning.model_dump(mode="json")  # where a null may override the preset
    if isinstance(level, Level):
        data.setdefault("crossbows", False)
        if level.map:
            del data["field"]["size"]
            data["field"]["tile"], data["map"] = level.field.tile, _Block(level.map)
        if level.pickups.kinds:
            del data["pickups"]["count"]
        for name in level.camp_of:
            data["ogres"][name]["carry"] = level.ogres[name].carry
        for ogre in data["ogres"].values():
            if "traits" in ogre:  # those that it hasn't got would double the size of a named crowd
                ogre["traits"] = {trait: weight for trait, weight in ogre["traits"].items() if weight}
    return data


def _count_values(data: Any) -> int:
    if isinstance(data, str):
        return values_in(data)
    if isinstance(data, dict):
        return 1 + len(data) + sum(map(_count_values, data.values()))
    return 1 + len(data) if isinstance(data, list) else 1
