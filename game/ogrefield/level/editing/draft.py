"""One state of a level that is being edited. It may be unfinished: a new group has no members yet."""

from dataclasses import dataclass
from functools import cached_property

import yaml
from pydantic import ValidationError

from ogrefield.errors import InputError
from ogrefield.level.editing.changes import members_of, orders_in
from ogrefield.level.editing.mission_changes import Path, under
from ogrefield.level.editing.rewrite import Data, read_data
from ogrefield.level.problems import Fault
from ogrefield.level.reading.document import read_document
from ogrefield.level.reading.resolve import grow_field, paint_sides
from ogrefield.level.reading.validate import validate
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level
from ogrefield_ai.groups.combining import COMBINING


@dataclass(frozen=True, eq=False)
class Draft:
    text: str
    sketch: Level  # to draw; to train only if there are no faults
    faults: dict[str, str]  # the first for each ogre or group; under "" for the level as a whole

    @cached_property
    def data(self) -> Data:
        """As it is written. Only to be read."""
        return read_data(self.text)

    def under(self, order: Path) -> "Draft":
        """With that order's groups for its own."""
        return read_draft(yaml.safe_dump(under(self.data, order), sort_keys=False), self.sketch.title)


def read_draft(text: str, title: str) -> Draft:
    """Raises InputError for a value that makes no sense, as against a hierarchy that is unfinished."""
    outcome = validate(read_document(text.encode())[0], title)
    if isinstance(outcome, Level):
        return Draft(text, outcome, {})
    data = read_data(text)
    groups = data.pop("groups", None) or {}
    for order in orders_in(data):
        order.pop("groups", None)  # which may be unfinished too
    whole = data | {"groups": groups}
    try:
        stand_ins = {name: {"combine": "none", "members": ["?"]} for name in groups}  # to check their names
        cast = Level.model_validate({"title": title} | data | {"groups": stand_ins})
    except ValidationError as error:
        at_fault = error.errors()[0]["loc"][:2]
        raise InputError(next((f for f in outcome if f.path[:2] == at_fault), outcome[0]).message) from None
    sketch = cast.model_copy(
        update={"groups": {name: _unchecked(group, whole) for name, group in groups.items()}}
    )
    faults: dict[str, str] = {}
    for fault in outcome:
        name = _subject(fault)
        is_empty = name in groups and not sketch.groups[name].members
        faults.setdefault(
            name, f"`{name}` is empty. Drag ogres or groups onto it." if is_empty else fault.message
        )
    return Draft(text, paint_sides(grow_field(sketch)), faults)


def _unchecked(group: Data, data: Data) -> GroupSection:
    combine = "formula" if group.get("formula") else str(group.get("combine")).strip().lower()
    return GroupSection.model_construct(
        combine=combine if combine in COMBINING else "none",
        measure=str(group.get("measure", "score")).strip().lower(),
        members=members_of(group, data),
        ratio=float(group.get("ratio", 1)),
        formula=group.get("formula"),
    )


def _subject(fault: Fault) -> str:
    if "groups" in fault.path[2:-1]:  # an order's
        return str(fault.path[fault.path.index("groups", 2) + 1])
    return str(fault.path[1]) if len(fault.path) > 1 and fault.path[0] in ("ogres", "groups", "camps") else ""
