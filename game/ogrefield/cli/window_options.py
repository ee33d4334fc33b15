"""Options that the commands with a window share."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from ogrefield.errors import InputError

SMALLEST, LARGEST = 160, 8192  # pixels along a side


class Detail(StrEnum):
    auto = "auto"
    low = "low"
    medium = "medium"
    high = "high"


QualityOption = Annotated[
    Detail | None,
    typer.Option(help="How much detail to draw. Usually as in the settings.", show_default=False),
]
SizeOption = Annotated[str | None, typer.Option(metavar="WxH", help="In pixels, such as 1920x1080.")]


def read_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,5})[x×]([0-9]{1,5})", text.strip().lower())
    if not found or not all(SMALLEST <= int(side) <= LARGEST for side in found.groups()):
        raise InputError(f"--size {text}: write it like 1280x720, with each from {SMALLEST} to {LARGEST}.")
    return int(found[1]), int(found[2])


def require_display(otherwise: str) -> None:
    from ogrefield.view.display import has_display

    if not has_display():
        raise InputError(f"There is no display to open a window on. {otherwise}")
