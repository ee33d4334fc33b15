"""What is wrong with a level, where, and how to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ogrefield.errors import InputError
from ogrefield.level import limits
from ogrefield_ai.wording import Speller as Speller
from ogrefield_ai.wording import quote as quote
from ogrefield_ai.wording import shorten as shorten
from ogrefield_ai.wording import suggestion as suggestion
from ogrefield_ai.wording import typing_slip as typing_slip

KeyPath = tuple[str | int, ...]  # keys and list positions, from the top of the file
Place = int | str | None  # a line, the text of a --set, or the file as a whole
Spot = Literal["key", "value"] | tuple[int, int]  # or a line and a column within the value, from 0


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


def dotted(path: KeyPath) -> str:
    return ".".join(shorten(key) for key in path if isinstance(key, str))


class UnknownWord(ValueError):
    """For a validator to raise. The search for a likely slip is put off, as few of many errors are shown."""

    def __init__(self, word: str, names: Iterable[str], remedy: str, finding: str = "") -> None:
        super().__init__(f"{finding} {remedy}".strip())
        self._word, self._names, self._remedy, self._finding = word, names, remedy, finding

    def explained(self) -> str:
        return f"{self._finding} {suggestion(self._word, self._names) or self._remedy}".strip()
