"""Takes the commands, code and levels out of the manual's Markdown."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ogrefield.cli.app import app

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SUBCOMMANDS = [each.name or each.callback.__name__ for each in app.registered_commands if each.callback]
PROGRAM = re.compile(r"(ogrefield|\./run|(\.venv/bin/)?(python|pip)|dask|tensorboard|ssh) ")
SUBCOMMAND = re.compile(f"({'|'.join(SUBCOMMANDS)}) ")
# Prose also speaks of commands in general, as in `eval --json` or `watch LEVEL`.
GENERAL = re.compile(r"^ogrefield \w+( -|$)|(?<![\w=-])[A-Z]{3,}\b|\.\.\.")


class Sample(NamedTuple):
    kind: Literal["command", "mention", "python", "level", "sweep"]
    text: str
    line: int


def tokens(page: Path) -> Iterator[tuple[Token, int]]:
    """Blocks and what is in them, each with its block's first line."""
    line = 1
    for block in MarkdownIt().enable("table").parse(page.read_text("utf-8")):
        line = block.map[0] + 1 if block.map else line
        for token in (block, *(block.children or ())):
            yield token, line


def samples(page: Path) -> Iterator[Sample]:
    for token, line in tokens(page):
        text = token.content
        if token.type == "code_inline":
            command = f"ogrefield {text}" if SUBCOMMAND.match(text) else text
            if PROGRAM.match(command):
                yield Sample("mention" if GENERAL.search(command) else "command", command, line)
        elif token.info == "sh":
            for number, written in enumerate(text.splitlines(), line + 1):
                if command := re.sub(r"(^|\s)#.*", "", written).strip():
                    yield Sample("command", command, number)
        elif token.info == "python":
            yield Sample("python", text, line)
        elif token.info == "yaml":
            yield Sample("sweep" if re.search("^levels:", text, re.MULTILINE) else "level", text, line)
