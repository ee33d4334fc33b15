"""A new level file, with the schema that helps editors to complete it."""

import json
import sys
import zlib
from pathlib import Path

from ogrefield.errors import InputError
from ogrefield.files import write_atomically
from ogrefield.level.editing.level_file import LevelFile
from ogrefield.level.editing.rewrite import read_data, rewrite
from ogrefield.level.reading.load import SUFFIXES, find_level
from ogrefield.level.reading.schema import level_schema

STARTER = Path(__file__).with_name("starter.yaml")
MAP_STARTER = STARTER.with_stem("map_starter")
SCHEMA_FILE = "ogrefield.schema.json"  # as the starter's first line names it


def seed_for(name: str) -> int:
    """Each name has a map of its own."""
    return zlib.crc32(Path(name).stem.encode(errors="surrogatepass")) % 10_000


def on_generated_map(seed: int) -> str:
    from ogrefield.level.generator import fair_map  # scipy is slow to import

    text = MAP_STARTER.read_text("utf-8")
    return rewrite(text, read_data(text) | {"map": fair_map(seed)})


def copy_of(source: str) -> str:
    """The text of a bundled level or a file, which names the schema in its first line."""
    text = LevelFile(find_level(source)).read(any_kind=True)
    schema_line = STARTER.read_text("utf-8").partition("\n")[0]
    return text if "yaml-language-server:" in text else f"{schema_line}\n{text}"


def write_starter(name: str, text: str | None = None) -> Path:
    """`name` may be a path, with or without the suffix. It becomes the level's title. Returns the file."""
    if not Path(name).stem.strip(". ") or name.endswith(("/", "\\")):
        raise InputError("Give the level a name, as in: ogrefield new my-level")
    if sys.platform == "win32" and ":" in Path(name).name:  # it would be a hidden stream of another file
        raise InputError(f"{name}: Windows allows no colon in a file's name. Leave it out.")
    path = Path(name if Path(name).suffix.lower() in SUFFIXES else name + SUFFIXES[0])
    text, title = text or STARTER.read_text("utf-8"), path.stem.replace("-", " ").replace("_", " ").strip()
    text = rewrite(text, read_data(text) | {"title": title[:1].upper() + title[1:]})
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} exists already, and was left as it is. Choose another name.") from None
    write_atomically(path.with_name(SCHEMA_FILE), json.dumps(level_schema(), indent=2) + "\n")
    return path
