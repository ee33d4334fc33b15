"""What is wrong with a level, where, and how to mend it."""

import bisect
import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ogrefield.errors import InputError
from ogrefield.level import limits

KeyPath = tuple[str | int, ...]  # keys and list positions, from the top of the file
Place = int | str | None  # a line, the text of a --set, or the file as a whole
Spot = Literal["key", "value"] | tuple[int, int]  # or a line and a column within the value, from 0

CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
ODD_SPACES = "\u00a0\u2007\u2009\u200b\u202f\u3000\ufeff"
NEIGHBOURING_LETTERS = 400  # in the names on each side of a mistyped word that it is compared with


class Fault(NamedTuple):
    """A problem known by its keys, before they are traced to a line or a --set."""

    path: KeyPath
    message: str
    causes: tuple[KeyPath, ...] = ()  # settings that bring it about: a --set of one of them is blamed
    spot: Spot | None = None  # what to give the column of


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    override: str | None
    message: str  # what is wrong, then the remedy
    column: int | None = None

    @classmethod
    def at(cls, file: str, place: Place, message: str) -> "Problem":
        return cls(file, None, place, message) if isinstance(place, str) else cls(file, place, None, message)

    def __str__(self) -> str:
        if self.override is not None:
            return f"{self.file}, --set {shorten(self.override)}: {self.message}"
        if self.line is not None:
            column = "" if self.column is None else f", column {self.column}"
            return f"{self.file}, line {self.line}{column}: {self.message}"
        return f"{self.file}: {self.message}"


class LevelError(InputError):
    """A level that can't be used, with everything that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[: limits.PROBLEMS]]
        if len(self.problems) > limits.PROBLEMS:
            lines.append("There are more problems. Mend these first.")
        return "\n".join(lines)


class Refusal(Exception):
    """A problem that stops the reading of a file, or of one --set."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place
        self.message = message


def shorten(text: str, length: int = limits.NAME_LENGTH) -> str:
    text = text[: length + 1].replace("\n", "\\n")
    return text if len(text) <= length else text[:length] + "..."


def quote(text: object) -> str:
    return f"`{shorten(str(text))}`"


def dotted(path: KeyPath) -> str:
    return ".".join(shorten(key) for key in path if isinstance(key, str))


class Speller:
    """Finds the name that a mistyped word was meant to be. Keep one to ask about many words."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_folded = {_folded(name): name for name in names}
        self._ordered = sorted(self._by_folded)

    def closest(self, word: str, but: str | None = None) -> str | None:
        word = _folded(word)
        # Comparing is slow, and more so for long words, so only a word's alphabetical neighbours are tried.
        middle, reach = bisect.bisect(self._ordered, word), NEIGHBOURING_LETTERS // max(len(word), 10)
        nearby = self._ordered[max(0, middle - reach) : middle + reach]
        matches = difflib.get_close_matches(word, [n for n in nearby if self._by_folded[n] != but], n=1)
        return self._by_folded[matches[0]] if matches else None

    def suggestion(self, word: str, but: str | None = None) -> str:
        """A sentence that names the likely slip, or nothing."""
        match = self.closest(word, but)
        return typing_slip(word) or (f"Did you mean {quote(match)}?" if match else "")


def _folded(name: str) -> str:
    return name[: limits.NAME_LENGTH].casefold()


def suggestion(word: str, names: Iterable[str]) -> str:
    return Speller(names).suggestion(word)


class UnknownWord(ValueError):
    """For a validator to raise. The search for a likely slip is put off, as few of many errors are shown."""

    def __init__(self, word: str, names: Iterable[str], remedy: str, finding: str = "") -> None:
        super().__init__(f"{finding} {remedy}".strip())
        self._word, self._names, self._remedy, self._finding = word, names, remedy, finding

    def explained(self) -> str:
        return f"{self._finding} {suggestion(self._word, self._names) or self._remedy}".strip()


def typing_slip(text: str) -> str:
    """The remedy for characters that word processors put in, which are hard to see."""
    if any(character in text for character in CURLY_QUOTES):
        return 'Replace the curly quotes with straight ones (").'
    if any(character in text for character in ODD_SPACES):
        return "Replace the non-breaking or invisible spaces with ordinary ones."
    return ""
