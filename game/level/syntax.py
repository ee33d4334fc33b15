"""The YAML parser's complaints, reworded as remedies."""

import re

import yaml
from yaml.reader import ReaderError

from game.level.problems import typing_slip

# The first entry whose words appear in the parser's message gives the remedy.
REMEDIES = {
    "mapping values are not allowed": "Check the indentation, and that the key above ends in a colon and a "
    "space. Text that holds a colon needs quotes.",
    "expected ':'": "Put a colon and a space after the key.",
    "flow mapping": "Put commas between the entries, and close the { with a }. A # needs quotes round it.",
    "flow sequence": "Put commas between the names, and close the [ with a ].",
    "escape": "Use single quotes round text that holds a backslash.",
    "quoted scalar": "Close the quotes.",
    "block": "Line up the keys of a section under each other. Text that starts with a bracket or a quote "
    "needs quotes round all of it.",
}


def explain_syntax(error: yaml.YAMLError, source: bytes) -> tuple[int | None, str]:
    """The line to look at, and what to do there."""
    if isinstance(error, ReaderError):
        line = source.count(b"\n", 0, error.position) + 1
        return line, f"This isn't plain UTF-8 text ({error.reason}). Save the file with the encoding UTF-8."
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return None, f"This isn't valid YAML: {error}"

    complaint = f"{error.problem} {error.context or ''}".strip()
    noticed = error.problem_mark.line
    # An unclosed bracket or quote is noticed lines later, so point at where it opens.
    unclosed = re.search("flow|quoted|simple key", error.context or "")
    line = error.context_mark.line if unclosed and error.context_mark else noticed

    nearby = b"\n".join(source.splitlines()[line : noticed + 1]).decode(errors="replace")
    if "tab character" in complaint or re.search(r"^\x00*[ \x00]*\t", nearby, re.MULTILINE):
        return noticed + 1, "There is a tab here, which YAML forbids. Indent with spaces."
    remedy = next((remedy for words, remedy in REMEDIES.items() if words in complaint), "")
    remedy = typing_slip(nearby.lstrip("\ufeff")) or remedy or "If this is meant as text, put it in quotes."
    return line + 1, f"This isn't valid YAML ({complaint}). {remedy}"
