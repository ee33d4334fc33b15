"""Quoting what a user wrote in a message, and guessing what it was meant to be."""

import bisect
import difflib
from collections.abc import Iterable

NAME_LENGTH = 100
CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
ODD_SPACES = "\u00a0\u2007\u2009\u200b\u202f\u3000\ufeff"
NEIGHBOURING_LETTERS = 400  # in the names on each side of a mistyped word that it is compared with


def shorten(text: str, length: int = NAME_LENGTH) -> str:
    text = text[: length + 1].replace("\n", "\\n")
    return text if len(text) <= length else text[:length] + "..."


def quote(text: object) -> str:
    return f"`{shorten(str(text))}`"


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
    return name[:NAME_LENGTH].casefold()


def suggestion(word: str, names: Iterable[str]) -> str:
    return Speller(names).suggestion(word)


def typing_slip(text: str) -> str:
    """The remedy for characters that word processors put in, which are hard to see."""
    if any(character in text for character in CURLY_QUOTES):
        return 'Replace the curly quotes with straight ones (").'
    if any(character in text for character in ODD_SPACES):
        return "Replace the non-breaking or invisible spaces with ordinary ones."
    return ""
