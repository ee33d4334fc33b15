"""Writing files whole, under harmless names."""

import logging
import re
from pathlib import Path

from ogrefield.errors import printable
from ogrefield_ai.files import DRAFTS as DRAFTS
from ogrefield_ai.files import FileInUse as FileInUse
from ogrefield_ai.files import blaming as blaming
from ogrefield_ai.files import put_in_place as put_in_place
from ogrefield_ai.files import write_atomically as write_atomically


def write_unless_in_use(path: Path, content: bytes | str) -> None:
    """For a table or a report, which can be made again, and which people open while the work goes on."""
    try:
        write_atomically(path, content)
    except FileInUse:
        warn_out_of_date(path)


def warn_out_of_date(path: Path) -> None:
    remedy = "Close it and run the command again, with --resume if it trains."
    logging.getLogger("ogrefield").warning(
        printable(f"{path} is open in another program, so it is out of date. {remedy}")
    )


def for_spreadsheets(table: str) -> bytes:
    """Excel reads UTF-8 only after a byte order mark. Plain ASCII needs none, and so gets none."""
    return table.encode("ascii" if table.isascii() else "utf-8-sig")


def clear_drafts(folder: Path) -> None:
    """Those that a killed process left. Only for a folder that nobody else is writing to."""
    for draft in folder.glob(DRAFTS):
        draft.unlink(missing_ok=True)


def file_stem(title: str) -> str:
    """Users' text, as a harmless part of a file's name."""
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "level"
