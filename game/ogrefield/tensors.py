"""Brains and replays as safetensors, read back with a clear word on what is wrong."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import Field

from ogrefield.errors import InputError
from ogrefield_ai.files import checksum

MOST_BYTES = 4_000_000_000
SIZE_LIMIT = f"{MOST_BYTES / 1e9:g} GB"
MOST_HEADER_BYTES = 12_000_000  # above the largest level, as it is spelt there
MOST_TENSORS = 20_000
LENGTH_BYTES = 8  # at the start, giving the header's length
LARGEST_VALUE = 1e12  # beyond any reward that a level can pay
KINDS = ("brain", "classic brain", "replay")

Tensors = dict[str, NDArray[Any]]
Count = Annotated[int, Field(ge=0, le=10**15)]  # of episodes or steps, in a header
Stored = Path | bytes  # a file, or its content


def pack_tensors(kind: str, version: int, about: dict[str, Any], tensors: Tensors) -> bytes:
    tensors = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
    header = {"kind": kind, "version": version, **about}
    # One key, since safetensors writes several in no fixed order, and equal runs should give equal files.
    metadata = {"ogrefield": json.dumps(header | {"checksum": checksum(header, tensors)})}
    content = safetensors.numpy.save(tensors, metadata)
    if len(content) > MOST_BYTES or len(tensors) >= MOST_TENSORS:
        raise InputError(
            f"The {kind} would be over {SIZE_LIMIT} or {MOST_TENSORS:,} tensors, the limit. "
            "Use fewer ogres, fewer episodes or a smaller network."
        )
    return content


def read_tensors(stored: Stored, kind: str, version: int) -> tuple[dict[str, Any], Tensors]:
    """What `pack_tensors` was given, for a file of this kind and at most this version."""
    with _opened(stored, kind) as file:
        header = _read_header(file)
        if header["kind"] != kind:
            demand((found := header["kind"]) in KINDS)
            raise InputError(f"{name_of(stored)}: this is an Ogrefield {found}, but a {kind} is needed here.")
        if header["version"] > version:
            raise InputError(
                f"{name_of(stored)}: a newer Ogrefield wrote this {kind}. Upgrade Ogrefield to open it."
            )
        file.seek(0)
        tensors = safetensors.numpy.load(file.read())
        demand(header.pop("checksum") == checksum(header, tensors))
    del header["kind"], header["version"]
    return header, tensors


def read_header(path: Path, kind: str) -> dict[str, Any]:
    """Of any kind and version. `kind` is only what to call the file."""
    with _opened(path, kind) as file:
        return _read_header(file)


def header_length(start: bytes) -> int:
    return int.from_bytes(start[:LENGTH_BYTES], "little")


def name_of(stored: Stored) -> str:
    return str(stored) if isinstance(stored, Path) else "the cache"


@contextmanager
def refusing_damage(stored: Stored, kind: str) -> Iterator[None]:
    """For code that takes a file apart, and trips over whatever is missing or misshapen."""
    try:
        yield
    except (safetensors.SafetensorError, LookupError, ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{name_of(stored)}: this is not an Ogrefield {kind}, or it is damaged or cut short. "
            "Use another copy."
        ) from None


def demand(holds: Any) -> None:
    if not holds:
        raise ValueError("The tensors don't fit their level.")


def demand_layout(tensors: Tensors, layout: dict[str, Any]) -> None:
    """Just these names, each with its (shape, dtype)."""
    demand({name: (each.shape, each.dtype) for name, each in tensors.items()} == layout)


def is_within(tensor: NDArray[Any], lowest: float, highest: float) -> bool:
    """False for a NaN."""
    return not tensor.size or lowest <= tensor.min().item() <= tensor.max().item() <= highest


def are_bounded(learned: Tensors) -> bool:
    """A table's keys aside, which may be any whole numbers."""
    numbers = (tensor for name, tensor in learned.items() if (name, tensor.dtype) != ("keys", np.int64))
    return all(is_within(tensor, -LARGEST_VALUE, LARGEST_VALUE) for tensor in numbers)


@contextmanager
def _opened(stored: Stored, kind: str) -> Iterator[BinaryIO]:
    if isinstance(stored, Path):
        if not stored.is_file():
            raise InputError(f"{stored}: there is no such {kind} file.")
        if stored.stat().st_size > MOST_BYTES:
            raise InputError(f"{stored}: this is over {SIZE_LIMIT}, the limit. It is no Ogrefield {kind}.")
    with (
        stored.open("rb") if isinstance(stored, Path) else io.BytesIO(stored) as file,
        refusing_damage(stored, kind),
    ):
        yield file


def _read_header(file: BinaryIO) -> dict[str, Any]:
    length = header_length(file.read(LENGTH_BYTES))
    demand(length <= MOST_HEADER_BYTES)
    index = json.loads(file.read(length))
    demand(len(index) <= MOST_TENSORS)
    return dict(json.loads(index["__metadata__"]["ogrefield"]))
