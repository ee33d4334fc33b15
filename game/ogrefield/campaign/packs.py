"""A pack: a folder of levels, and a file that puts them in order."""

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, ValidationError

from ogrefield.errors import InputError, printable
from ogrefield.level import LevelError, Problem, limits
from ogrefield.level.problems import Fault, Refusal, quote, suggestion
from ogrefield.level.reading.document import Node, read_document
from ogrefield.level.reading.load import CAMPAIGN, PACK_FILE, SUFFIXES, unreadable
from ogrefield.level.reading.remedies import explain
from ogrefield.level.reading.values import follow
from ogrefield.level.sections.section import Name, Section

VERSION = 1
FILE_BYTES = 100_000
MOST_PACKS = 50  # that are looked for in one folder
SMALLEST = "The smallest pack is `missions: [first]`, beside first.yaml."


class PackFile(Section):
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    title: str = Field(default="", max_length=limits.TITLE_LENGTH)
    about: str = Field(default="", max_length=limits.ABOUT_LENGTH)
    missions: list[Name] = Field(min_length=1, description=SMALLEST)


class Mission(NamedTuple):
    name: str
    path: Path


@dataclass(frozen=True)
class Pack:
    folder: Path
    title: str
    about: str
    missions: tuple[Mission, ...]

    @property
    def key(self) -> str:
        return key_of(self.folder)

    def after(self, mission: Mission) -> Mission | None:
        return next(iter(self.missions[self.missions.index(mission) + 1 :]), None)


def key_of(path: Path) -> str:
    """What is bundled goes by its name, which outlasts a new install; anything else by its full path."""
    return _key_of(path.absolute())


@functools.lru_cache(maxsize=4 * limits.MISSIONS)  # since a list of missions asks for each many times
def _key_of(path: Path) -> str:
    path, bundled = path.resolve(), CAMPAIGN.parent.resolve()
    return path.relative_to(bundled).with_suffix("").as_posix() if bundled in path.parents else str(path)


def bundled_pack() -> Pack:
    return read_pack(CAMPAIGN)


def is_pack(path: Path) -> bool:
    """A pack's folder, or its file."""
    with contextlib.suppress(OSError, ValueError):
        return _file_of(path).is_file()
    return False


def find_pack(name: str | Path) -> Path | None:
    """The pack that a path, or the word `campaign`, stands for. Anything of the user's comes first."""
    if is_pack(Path(name)):
        return _file_of(Path(name)).parent
    return CAMPAIGN if str(name) == CAMPAIGN.name and not Path(name).is_file() else None


def local_packs(folder: Path = Path()) -> list[Path]:
    """The folder itself, and those in it."""
    found = [path for path in (folder, *sorted(folder.glob("*/"))) if is_pack(path)]
    return [path for path in found if path.resolve() != CAMPAIGN.resolve()][:MOST_PACKS]


def pack_of(level_file: Path) -> tuple[Pack, Mission] | None:
    with contextlib.suppress(InputError):
        pack = read_pack(level_file.parent)
        return next(((pack, each) for each in pack.missions if each.path.name == level_file.name), None)
    return None


def read_pack(path: Path) -> Pack:
    """From its folder or its file. The missions are found, but not read. Raises LevelError."""
    file = _file_of(path)
    try:
        with file.open("rb") as opened:
            root = _read(opened.read(FILE_BYTES + 1))
        files = {each.name: each for each in sorted(file.parent.iterdir()) if _may_be_a_mission(each)}
    except (OSError, ValueError) as error:
        raise unreadable(str(file), error) from None
    except Refusal as refusal:
        raise LevelError([Problem.at(str(file), refusal.place, refusal.message)]) from None
    files = {each.stem: each for each in reversed(files.values())} | files
    try:
        written = PackFile.model_validate(_as_text(root))
        faults = list(_mission_faults(written.missions, files))
    except ValidationError as failure:
        faults = list(explain(failure.errors(include_url=False)[: limits.PROBLEMS], root, PackFile, "pack"))
    if faults:
        raise LevelError(Problem.at(str(file), follow(root, f.path)[1].place, f.message) for f in faults)
    missions = tuple(Mission(files[name].stem, files[name]) for name in written.missions)
    return Pack(file.parent, written.title or printable(file.parent.resolve().name), written.about, missions)


def _file_of(path: Path) -> Path:
    return path if path.name == PACK_FILE else path / PACK_FILE


def _may_be_a_mission(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.name != PACK_FILE


def _read(content: bytes) -> Node:
    if len(content) > FILE_BYTES:
        raise Refusal(None, f"The file is larger than {FILE_BYTES // 1000} kB, the limit. Split the pack.")
    root, repeats = read_document(content)
    if repeats:
        raise repeats[0]
    if not isinstance(root.value, dict):
        raise Refusal(root.place, f"This isn't a map of `key: value` lines. {SMALLEST}")
    version, missions = root.value.get("version"), root.value.get("missions")
    if (
        version
        and isinstance(version.value, str)
        and version.value.lstrip("0").isdigit()
        and version.value.lstrip("0") != str(VERSION)
    ):
        raise Refusal(version.place, f"This pack needs a newer Ogrefield: this one reads version {VERSION}.")
    if missions and isinstance(missions.value, list) and len(missions.value) > limits.MISSIONS:
        finding = f"There are {len(missions.value):,} missions; the limit is {limits.MISSIONS}."
        raise Refusal(missions.place, f"{finding} Split the pack.")
    return root


def _as_text(node: Node) -> Any:
    """A mission may well be called 01, so nothing is read as a number."""
    if isinstance(node.value, dict):
        return {key: _as_text(child) for key, child in node.value.items()}
    return node.value if isinstance(node.value, str) else [_as_text(child) for child in node.value]


def _mission_faults(names: list[str], files: dict[str, Path]) -> Iterator[Fault]:
    seen: set[Path] = set()
    for index, name in enumerate(names):
        if name not in files:
            remedy = suggestion(name, [path.stem for path in files.values()])
            remedy = remedy or "Put the level in the pack's own folder, or take it off the list."
            yield Fault(("missions", index), f"There is no level {quote(name)} beside this file. {remedy}")
        elif files[name] in seen:
            yield Fault(("missions", index), f"{quote(name)} is listed twice. List each mission once.")
        else:
            seen.add(files[name])
