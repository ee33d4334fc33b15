"""The YAML parser's complaints, reworded as remedies."""

import re

import yaml
from yaml.reader import ReaderError

from ogrefield.level import limits
from ogrefield.level.problems import typing_slip

TOO_DEEP = (
    f"Lists and maps are nested more than {limits.NESTING} deep. "
    "Write groups side by side, and let them name each other as members."
)
NEEDS_BAR = (
    "The map's rows must stand under `map: |`, with the bar, and indented. Without it YAML joins them "
    "into one line, and takes # for a comment."
)
# The first entry whose words appear in the parser's message gives the remedy.
REMEDIES = {
    "nesting depth": TOO_DEEP,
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

    lines = source.splitlines()
    here = _readable(lines[noticed : noticed + 1])
    if "tab character" in complaint or here.lstrip(" ").startswith("\t"):
        return noticed + 1, "There is a tab here, which YAML forbids. Indent with spaces."
    if here.startswith("```"):
        return noticed + 1, "This is a Markdown fence. Remove the lines that start with ```."
    if bare_map := _bare_map_above(lines, line):
        return bare_map, NEEDS_BAR
    # A key with an odd space after its colon runs on into the next line, and fails there.
    for suspect in (line, noticed, max(0, line - 1)):
        if slip := typing_slip(_readable(lines[suspect : suspect + 1]).partition(" #")[0]):
            return suspect + 1, f"This isn't valid YAML ({complaint}). {slip}"
    remedy = next((remedy for words, remedy in REMEDIES.items() if words in complaint), None)
    return line + 1, f"This isn't valid YAML ({complaint}). {remedy or 'If it is text, put it in quotes.'}"


def _bare_map_above(lines: list[bytes], line: int) -> int | None:
    """The number of a `map:` line with no bar, if only its rows lie between it and this line."""
    for index in range(min(line, len(lines) - 1), max(line - 2 * limits.MAP_SIDE, 0) - 1, -1):
        if key := re.match(rb"(?:\xef\xbb\xbf)?(\w+): *(\|?)", lines[index]):
            return index + 1 if key.groups() == (b"map", b"") else None
    return None


def _readable(lines: list[bytes]) -> str:
    """Enough of the text to choose a remedy by. The parser does the real decoding."""
    text = b"".join(lines).replace(b"\0", b"").decode("utf-8-sig", errors="replace")
    return "" if text.lstrip().startswith("#") else text
