"""What the title screen offers: the bundled levels, and the packs, levels, runs and replays in a folder."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ogrefield.campaign.packs import Pack, local_packs, read_pack
from ogrefield.errors import InputError
from ogrefield.level import Level, load_any_level
from ogrefield.level.checking.outline import summary
from ogrefield.level.reading.load import CAMPAIGN, PACK_FILE, SUFFIXES, bundled_files
from ogrefield.paths import LEVELS
from ogrefield.training.replay import SUFFIX
from ogrefield.training.runs import BRAIN, LEVEL, RUNS
from ogrefield.view.saving import REPLAYS
from ogrefield.view.sources import difficulties

MOST_FILES = 50  # of each kind, newest first
PEEK_BYTES = 65_536

Kind = Literal["level", "mission", "pack", "file", "run", "replay"]


@dataclass(frozen=True)
class CatalogueEntry:
    path: Path
    kind: Kind
    title: str
    about: str = ""
    facts: str = ""
    playable: bool = False  # it is made for playing
    broken: bool = False  # and `about` says how
    classic: bool = False
    stars: int = 0  # that it has to be won


def bundled_entries() -> list[CatalogueEntry]:
    """Those made for playing come first."""
    entries = [describe(path, "level") for path in bundled_files().values()]
    return sorted(_without_variants(entries), key=lambda entry: not entry.playable)


def packs_on_offer(first: Path, folder: Path = Path()) -> list[tuple[Pack, list[CatalogueEntry]]]:
    """That one, the bundled one and those in the folder, each with its missions. Broken ones are left out."""
    packs = []
    for path in {each.resolve(): each for each in (first, CAMPAIGN, *local_packs(folder))}.values():
        with contextlib.suppress(InputError):
            packs.append(read_pack(path))
    return [(pack, [describe(mission.path, "mission") for mission in pack.missions]) for pack in packs]


def _broken_packs(folder: Path) -> Iterator[CatalogueEntry]:
    for path in local_packs(folder):
        try:
            read_pack(path)
        except InputError as error:
            yield CatalogueEntry(path, "pack", path.resolve().name, str(error), broken=True)


def local_entries(folder: Path = Path()) -> list[CatalogueEntry]:
    files = (
        [] if folder.resolve() == LEVELS else [path for end in SUFFIXES for path in folder.glob(f"*{end}")]
    )
    runs = [path.parent for parent in (folder, folder / RUNS) for path in parent.glob(f"*/{BRAIN}")]
    replays = [path for parent in (folder, folder / REPLAYS) for path in parent.glob(f"*{SUFFIX}")]
    return [
        *_without_variants([describe(path, "file") for path in _newest(filter(_mentions_ogres, files))]),
        *_broken_packs(folder),
        *(describe(path, "run") for path in _newest(runs)),
        *(
            CatalogueEntry(path, "replay", path.stem, "A saved match.", str(path))
            for path in _newest(replays)
        ),
    ]


def describe(path: Path, kind: Kind) -> CatalogueEntry:
    try:
        level = load_any_level(path / LEVEL if kind == "run" else path)
    except InputError as error:
        return CatalogueEntry(path, kind, path.name, str(error), broken=kind != "run")
    title, about = (
        (path.name, f"Ogres trained on: {level.title}") if kind == "run" else (level.title, level.about)
    )
    if not isinstance(level, Level):
        return CatalogueEntry(
            path, kind, title, about, level.summary, playable=level.kind == "tavern", classic=True
        )
    playable, goal = bool(level.players_entry or level.command), level.goal
    facts = f"{'You command' if level.command else 'Goal'}: {goal.wording}" if goal else summary(level)
    return CatalogueEntry(path, kind, title, about, facts, playable, stars=1 + len(goal.stars) if goal else 0)


def _without_variants(entries: list[CatalogueEntry]) -> list[CatalogueEntry]:
    """A level's easy and hard versions are reached through it."""
    return [entry for entry in entries if difficulties(entry.path).get("even", entry.path) == entry.path]


def _mentions_ogres(path: Path) -> bool:
    """Most YAML files in a folder are not levels. Dropping zero bytes lets UTF-16 match too."""
    with contextlib.suppress(OSError):
        if path.is_file() and path.name != PACK_FILE:
            with path.open("rb") as file:
                start = file.read(PEEK_BYTES).replace(b"\0", b"")
            return b"ogres" in start or b"tavern" in start
    return False


def _newest(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: -path.lstat().st_mtime)[:MOST_FILES]
