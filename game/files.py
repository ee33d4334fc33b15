"""Writing files whole, and reading our own safetensors files back with a clear word on what is wrong."""

import json
import os
import re
import threading
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from game.errors import InputError


def write_atomically(path: Path, content: bytes | str) -> None:
    """Whatever happens, the path holds either what it did or all of the content."""
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def file_stem(title: str) -> str:
    """Users' text, as a harmless part of a file's name."""
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "level"


def write_tensors(
    path: Path, kind: str, version: int, about: dict[str, Any], tensors: dict[str, NDArray[Any]]
) -> None:
    # One key, since safetensors writes several in no fixed order, and equal runs should give equal files.
    header = json.dumps({"kind": kind, "version": version, **about})
    contiguous = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
    write_atomically(path, safetensors.numpy.save(contiguous, {"ogrefield": header}))


def read_tensors(path: Path, kind: str, version: int) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """What `write_tensors` was given, for a file of this kind and at most this version."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such {kind} file.")
    try:
        with safetensors.safe_open(path, "numpy") as file:
            about = json.loads((file.metadata() or {})["ogrefield"])
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
        found, newer = about.pop("kind"), about.pop("version") > version
    except (safetensors.SafetensorError, KeyError, ValueError, TypeError, AttributeError):
        raise damaged(path, kind) from None
    if found != kind:
        raise InputError(f"{path}: this is an Ogrefield {found}, but a {kind} is needed here.")
    if newer:
        raise InputError(f"{path}: a newer Ogrefield wrote this {kind}. Upgrade Ogrefield to open it.")
    return about, tensors


def damaged(path: Path, kind: str) -> InputError:
    return InputError(
        f"{path}: this is not an Ogrefield {kind}, or it is damaged or cut short. Use another copy."
    )
