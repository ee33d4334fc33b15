"""Checks on a level's goal, its orders and its `command`."""

from collections.abc import Iterator

from ogrefield.level import limits
from ogrefield.level.checking.hierarchy import hierarchy_faults
from ogrefield.level.problems import Fault, KeyPath, Speller, quote
from ogrefield.level.sections.formula import read_formula
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.order import Order
from ogrefield_ai.groups.arithmetic import CLOCK, Name, names_of
from ogrefield_ai.groups.expressions import TRUTHS


def mission_faults(level: Level) -> Iterator[Fault]:
    """The hierarchy must be sound already."""
    yield from _goal_faults(level)
    if refusals := [*_unfit_for_orders(level), *_unfit_for_command(level), *_too_large(level)]:
        yield from refusals
        return
    for name, order in level.orders.items():
        yield from _order_faults(level, order, ("orders", name))
    for question, answers in level.command.items():
        for name, order in answers.items():
            yield from _order_faults(level, order, ("command", question, name))


def _goal_faults(level: Level) -> Iterator[Fault]:
    if not level.goal:
        return
    speller = Speller([*level.ogres, *level.groups, *level.pickup_kinds, *CLOCK])
    for keys, formula in level.goal.formulas.items():
        program, path = read_formula(formula), ("goal", *keys)
        for name in names_of(program):
            if message := _unfit_name(level, name, speller):
                yield Fault(path, message)
        if keys != ("score",) and program[-1][0] not in TRUTHS:
            yield Fault(path, f"{quote(formula)} is a number, not a condition. Compare it, as in: reds >= 10")


def _unfit_name(level: Level, name: Name, speller: Speller) -> str:
    owner = name if isinstance(name, str) else name[0]
    if owner in level.ogres or owner in level.groups:
        return ""
    if owner in level.pickup_kinds or owner in CLOCK:
        return (
            "" if owner == name else f"{quote(owner)} has no measures. Take out the dot and what follows it."
        )
    remedy = speller.suggestion(owner) or "Use ogres, groups, kinds of pickup, seconds or progress."
    return f"{quote(owner)} is unknown. {remedy}"


def _unfit_for_orders(level: Level) -> Iterator[Fault]:
    if not level.orders:
        return
    if not level.uses_map_rules or level.learning.preset == "deep":
        yield Fault(
            ("orders",),
            "Only `preset: default` on a map can change its tactics at an order. Add a `map`, "
            "`pickups.kinds` or `clubs`, and keep to that preset, or take `orders` out.",
            (("learning", "preset"),),
        )
    if defector := next((name for name, ogre in level.ogres.items() if ogre.defects), None):
        yield Fault(
            ("orders",),
            f"{quote(defector)} changes sides, which can't be combined with orders. Take one of the two out.",
            (("ogres", defector, "defects"),),
        )


def _unfit_for_command(level: Level) -> Iterator[Fault]:
    if not level.command:
        return
    if not level.goal:
        yield Fault(("command",), "`command` needs something to achieve. Add a `goal`, such as: reds >= 30")
    if level.players_entry or level.orders:
        yield Fault(
            ("command",),
            "Under `command` the player only arranges the groups. Take out `control: player` and `orders`, "
            "or take out `command`.",
        )
    for question, answers in level.command.items():
        if len(answers) < 2:
            yield Fault(
                ("command", question), f"{quote(question)} offers no choice. Give it two answers or more."
            )


def _too_large(level: Level) -> Iterator[Fault]:
    names = len(level.ogres) + len(level.groups)
    if (level.orders or level.command) and names > limits.NAMES_UNDER_ORDERS:
        key = "orders" if level.orders else "command"
        yield Fault(
            (key,),
            f"There are {names:,} entries of `ogres` and `groups`; with `{key}` the limit is "
            f"{limits.NAMES_UNDER_ORDERS}. Use `count` for ogres that are alike.",
        )


def _order_faults(level: Level, order: Order, path: KeyPath) -> Iterator[Fault]:
    for fault in hierarchy_faults(level.ogres, level.groups | order.groups):
        own = (each for each in (fault.path, *fault.causes) if each[1:2] and each[1] in order.groups)
        yield Fault((*path, *next(own, ())), fault.message)
