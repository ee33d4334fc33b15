"""A level's goal, orders and `command`, in plain sentences."""

from collections.abc import Callable, Iterator

from ogrefield.level.problems import quote
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.order import Order


def mission_sentences(level: Level, group_sentence: Callable[[Level, str], str]) -> Iterator[str]:
    def effect(order: Order) -> str:
        changed = level.with_groups(order.groups)
        return " ".join(group_sentence(changed, name) for name in order.groups) or "the groups are as above."

    if goal := level.goal:
        yield f"The match is won, for one star, if {goal.win} when it ends."
        if goal.ends:
            yield f"It ends early once {goal.ends}."
        for text, formula in goal.stars.items():
            yield f"A win earns one more star, {quote(text)}, if {formula}."
        if goal.score:
            yield f"The best score is the highest {goal.score}."
    for name, order in level.orders.items():
        yield f"Under the order {quote(name)}, {effect(order)}"
    for question, answers in level.command.items():
        for name, order in answers.items():
            yield f"If the player answers {quote(question)} with {quote(name)}, {effect(order)}"
