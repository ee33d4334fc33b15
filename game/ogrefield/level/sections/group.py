"""An entry of `groups`."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from ogrefield.level import limits
from ogrefield.level.problems import UnknownWord, quote
from ogrefield.level.sections.formula import MEASURES, names_in, read_formula
from ogrefield.level.sections.section import AnyCase, Formula, Section, optional_key
from ogrefield_ai.groups.arithmetic import CLOCK, Program, names_of
from ogrefield_ai.groups.combining import COMBINING, Combining

Affiliation = Annotated[float, Field(ge=0, le=limits.WEIGHT)]
if TYPE_CHECKING:
    Combine = str
    Measure = str
else:
    Combine, Measure = Literal[tuple(COMBINING)], Literal[MEASURES]
TEAMS = tuple(name for name, entry in COMBINING.items() if entry.is_team)  # whose members pull together


def wish_in_general(entry: Combining) -> str:
    """The end of a sentence about any group that has it."""
    words = {"first": "the first", "second": "the second", "formula": "your own arithmetic"}
    words |= {"ratio": "`ratio`", "times": "`ratio` times the score of", "score": "score", "scores": "scores"}
    return entry.wish.format_map(defaultdict(lambda: "its members", words))


def _explain_combines() -> str:
    wishes = (f"`{name}` {wish_in_general(entry)}." for name, entry in COMBINING.items() if name != "formula")
    return f"What the group wants. {' '.join(wishes)} Leave it out to give a `formula`."


def _members_named_like_the_clock(groups: Any, info: ValidationInfo) -> Any:
    """An ogre or a group that is called `progress` or `seconds` hides the clock from formulas."""
    if not isinstance(groups, dict):
        return groups
    hidden = [name for name in CLOCK if name in groups or name in info.data.get("ogres", ())]
    return {name: _with_members(group, hidden) for name, group in groups.items()} if hidden else groups


def _with_members(group: Any, hidden: list[str]) -> Any:
    """A formula's names are its members, unless it lists them."""
    if not isinstance(group, dict) or group.get("formula") is None:
        return group
    try:
        members = [name for name in names_in(group["formula"]) if name in hidden or name not in CLOCK]
    except (ValueError, TypeError):
        members = []  # the field's own check says what is wrong
    return {"combine": "formula", "members": members or ["?"]} | group


ClockMayBeHidden = BeforeValidator(_members_named_like_the_clock)


class GroupSection(Section):
    """A relation between members, which the ogres under it are rewarded for keeping."""

    combine: Annotated[Combine, AnyCase] = Field(description=_explain_combines())
    members: dict[str, Affiliation] = Field(
        min_length=1,
        description="Ogres and groups: a list of names, or a map from each name to its affiliation, "
        "which is how much that member cares about this group. In a list each is 1.",
    )
    ratio: float = Field(
        default=1.0,
        gt=0,
        le=limits.WEIGHT,
        description="With `greater` and `less`: the first member is held against this many of the second.",
    )
    measure: Annotated[Measure, AnyCase] = optional_key(
        "score",
        description="Which of its members' totals it goes by: `score`, `hits` dealt, hits taken (`hurt`), "
        "worth `stolen` from others, or seconds `held`.",
    )
    formula: Formula | None = Field(
        default=None,
        description="In place of `combine`: arithmetic over the members' totals, which the ogres try to keep "
        "high, such as -abs(red - 2 * blue). It may use `name.measure`, `progress` and `seconds`. "
        "`members` may then be left out.",
    )

    @property
    def combining(self) -> Combining:
        return COMBINING[self.combine]

    @property
    def program(self) -> Program:
        return read_formula(self.formula) if self.formula else ()

    @model_validator(mode="before")
    @classmethod
    def _formula_implies_the_rest(cls, given: Any) -> Any:
        return _with_members(given, [])

    @model_validator(mode="after")
    def _formula_fits(self) -> Self:
        if (self.combine == "formula") != (self.formula is not None):
            raise ValueError("Give the group either `combine` or `formula: ARITHMETIC`, and not both.")
        names = names_of(self.program)
        used = [name for name in names if name not in CLOCK or name in self.members]
        if names and not used:
            raise ValueError("The formula uses only the clock. Use a member in it: red >= 10 * progress.")
        for name in (each if isinstance(each, str) else each[0] for each in used):
            if name not in self.members:
                finding = f"The formula uses {quote(name)}, which is not a member."
                raise UnknownWord(name, self.members, "Add it to `members`.", finding)
        return self

    @field_validator("combine", mode="before")
    @classmethod
    def _null_as_none(cls, word: Any) -> Any:
        return "none" if word is None else word

    @field_validator("members", mode="before", json_schema_input_type=list[str] | dict[str, Affiliation])
    @classmethod
    def _list_as_map(cls, members: Any) -> Any:
        if isinstance(members, dict):
            return members
        if not isinstance(members, list) or not all(isinstance(name, str) for name in members):
            raise ValueError("Write a list of names, [a, b], or a map of affiliations, {a: 3, b: 1}.")
        for name, times in Counter(members).items():
            if times > 1:
                raise ValueError(f"{quote(name)} is listed {times} times. List each member once.")
        return dict.fromkeys(members, 1.0)
