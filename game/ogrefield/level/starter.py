"""A new level file, with the schema that helps editors to complete it."""

import json
import sys
from pathlib import Path

from ogrefield.errors import InputError
from ogrefield.files import write_atomically
from ogrefield.level.editing.rewrite import read_data, rewrite
from ogrefield.level.reading.load import SUFFIXES
from ogrefield.level.reading.schema import level_schema

STARTER = Path(__file__).with_name("starter.yaml")
SCHEMA_FILE = "ogrefield.schema.json"  # as the starter's first line names it


def write_starter(name: str) -> Path:
    """`name` may be a path, with or without the suffix. Returns the file."""
    if not Path(name).stem.strip(". ") or name.endswith(("/", "\\")):
        raise InputError("Give the level a name, as in: ogrefield new my-level")
    if sys.platform == "win32" and ":" in Path(name).name:  # it would be a hidden stream of another file
        raise InputError(f"{name}: Windows allows no colon in a file's name. Leave it out.")
    path = Path(name if Path(name).suffix.lower() in SUFFIXES else name + SUFFIXES[0])
    text, title = STARTER.read_text("utf-8"), path.stem.replace("-", " ").replace("_", " ").strip()
    text = rewrite(text, read_data(text) | {"title": title[:1].upper() + title[1:]})
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} exists already, and was left as it is. Choose another name.") from None
    write_atomically(path.with_name(SCHEMA_FILE), json.dumps(level_schema(), indent=2) + "\n")
    return path
