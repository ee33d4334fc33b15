"""A level whose player only commands, with the player's answers laid over its groups."""

from collections.abc import Mapping

from ogrefield.errors import InputError
from ogrefield.level.problems import LevelError, quote, suggestion
from ogrefield.level.reading.dump import dump_level
from ogrefield.level.reading.load import parse_level
from ogrefield.level.sections.model import Level


def arranged(level: Level, answers: Mapping[str, str]) -> Level:
    """A question that is left out takes its first answer. Raises InputError."""
    for question in answers.keys() - level.command.keys():
        raise _unknown("question", question, level.command)
    for question, choices in level.command.items():
        answer = answers.get(question, next(iter(choices)))
        if answer not in choices:
            raise _unknown("answer", answer, choices)
        level = level.with_groups(choices[answer].groups)
    try:  # answers that are each sound may still clash, so the whole is checked as a file would be
        return parse_level(dump_level(level.model_copy(update={"command": {}}))).model_copy(
            update={"command": level.command}
        )
    except LevelError as error:
        raise InputError(f"These answers don't go together. {error.problems[0].message}") from None


def _unknown(thing: str, word: str, known: Mapping[str, object]) -> InputError:
    remedy = suggestion(word, known) or f"Use one of: {', '.join(map(quote, known)) or 'none'}."
    return InputError(f"The level has no {thing} {quote(word)}. {remedy}")
