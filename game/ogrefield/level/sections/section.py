"""What every kind of level is built from. Descriptions are for designers: they go into the JSON Schema."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WrapValidator,
)

from ogrefield.level import colours, limits
from ogrefield.level.sections.formula import names_in

VERSION = 1
BATCH = 500  # entries
NAME_REMEDY = f"Give it a name of 1 to {limits.NAME_LENGTH} characters."


def lower_case(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def _empty_as_defaults(section: Any) -> Any:
    return {} if section is None else section


def _in_batches(entries: Any, validate: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
    """Stops at the first batch with an error in it. Listing all the errors of a huge level takes seconds."""
    if not isinstance(entries, dict) or len(entries) <= BATCH:
        return validate(entries)
    items = list(entries.items())
    valid: dict[str, Any] = {}
    for first in range(0, len(items), BATCH):
        valid |= validate(dict(items[first : first + BATCH]))
    return valid


def _check_name(name: str) -> str:
    if not name.strip() or len(name) > limits.NAME_LENGTH:
        raise ValueError(NAME_REMEDY)
    if not name.isprintable() and any(unicodedata.category(character) == "Cc" for character in name):
        raise ValueError("Take the tabs, line breaks and control characters out of the name.")
    return name


def _check_formula(text: str) -> str:
    if not names_in(text):
        raise ValueError("Use at least one name in it, such as -abs(red - 2 * blue).")
    return text.replace("\n", " ")


AnyCase = BeforeValidator(lower_case)
InBatches = WrapValidator(_in_batches)
MayBeEmpty = BeforeValidator(_empty_as_defaults)
Name = Annotated[str, AfterValidator(_check_name)]
Formula = Annotated[str, AfterValidator(_check_formula)]
Colour = Annotated[
    str,
    AfterValidator(colours.read_colour),
    Field(
        validation_alias=AliasChoices("colour", "color"),
        description='A name such as red, or "#rrggbb" in quotes. Left out, each side gets its own.',
    ),
]


def optional_key(default: Any, **settings: Any) -> Any:
    """A field that dumps leave out at its default, so that a level which doesn't use it keeps its digest."""
    return Field(default=default, exclude_if=lambda value: value == default, **settings)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Heading(Section):
    """The keys that a level of any kind begins with."""

    version: int = Field(default=VERSION, ge=1, le=VERSION, description="The version of this file format.")
    kind: str
    title: str = Field(
        default_factory=str,
        max_length=limits.TITLE_LENGTH,
        description="Shown on screen. Left out, it is the file's name.",
    )
    about: str = Field(
        default="", max_length=limits.ABOUT_LENGTH, description="A sentence for the level picker."
    )
