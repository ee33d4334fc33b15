"""What could finish the word that is being typed in a formula."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ogrefield.level.checking.sentences import measure_words
from ogrefield.level.editing.changes import spelt
from ogrefield.level.sections.formula import MEASURES
from ogrefield.level.sections.model import Level

CLOCK = {"progress": "through the episode, from 0 to 1", "seconds": "on the game's clock"}
FUNCTIONS = {
    "abs(": "its size, with no sign",
    "min(": "the least",
    "max(": "the most",
    "sqrt(": "square root",
}
WORDS = re.compile(r"""'[^']*'?|"[^"]*"?|\d[\d.]*\w*|\w+|.""")


class Completion(NamedTuple):
    start: int  # of the characters that it replaces
    end: int
    text: str
    meaning: str


def names_in_level(level: Level, without: Iterable[str] = ()) -> dict[str, str]:
    """With what each stands for."""
    names = {name: "ogres" if ogre.count > 1 else "an ogre" for name, ogre in level.ogres.items()}
    names |= {name: "a team" if each.combining.is_team else "a group" for name, each in level.groups.items()}
    skipped = set(without)
    return {name: meaning for name, meaning in names.items() if name not in skipped}


def completions(
    text: str, caret: int, names: Mapping[str, str], others: Mapping[str, str]
) -> list[Completion]:
    """`names` have measures, and `others` are plain numbers. In an empty formula, all are offered."""
    words = WORDS.findall(text[:caret])
    typed = words.pop() if words and re.match(r"""[^\W\d]|'[^']*$|"[^"]*$""", words[-1]) else ""
    start, end = caret - len(typed), len(text) - len(re.sub(r"^\w*", "", text[caret:]))
    if words[1:] and words[-1] == "." and words[-2].strip("'\"") in names:
        known = {measure: f"its {measure_words(measure)[0]}" for measure in MEASURES}
    elif (typed or not text) and words[-1:] != ["."]:
        known = {spelt(name): meaning for name, meaning in {**names, **others}.items()}
        known |= {word: meaning for word, meaning in (CLOCK | FUNCTIONS).items() if word not in known}
    else:
        return []
    stem = typed.lstrip("'\"").casefold()
    found = [word for word in known if word.lstrip("'\"").casefold().startswith(stem)]
    if found == [text[start:end]]:
        return []
    return [
        Completion(start, end, word, known[word]) for word in sorted(found, key=lambda word: word != typed)
    ]
