"""An entry of `groups`."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from ogrefield.level import limits
from ogrefield.level.problems import UnknownWord, quote
from ogrefield.level.sections.formula import Step, names_in, read_formula
from ogrefield.level.sections.section import AnyCase, Formula, Section

Affiliation = Annotated[float, Field(ge=0, le=limits.WEIGHT)]
Combine = Literal["sum", "average", "balance", "range", "none", "greater", "less", "formula"]
TEAMS = ("sum", "average")  # whose members pull together


class GroupSection(Section):
    """A relation between members, which the ogres under it are rewarded for keeping."""

    combine: Annotated[Combine, AnyCase] = Field(
        description="What the group wants of its members' scores: a high `sum` or `average`, equal scores "
        "(`balance`, `range`), the first `greater` or `less` than `ratio` times the second, or `none`. "
        "Leave it out to give a `formula`."
    )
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
    formula: Formula | None = Field(
        default=None,
        description="In place of `combine`: arithmetic over the members' totals, which the ogres try to keep "
        "high, such as -abs(red - 2 * blue). `members` may then be left out.",
    )

    @property
    def program(self) -> tuple[Step, ...]:
        return read_formula(self.formula) if self.formula else ()

    @model_validator(mode="before")
    @classmethod
    def _formula_implies_the_rest(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.get("formula") is None:
            return given
        try:
            members = names_in(given["formula"])
        except (ValueError, TypeError):
            members = []  # the field's own check says what is wrong
        return {"combine": "formula", "members": members or ["?"]} | given

    @model_validator(mode="after")
    def _formula_fits(self) -> Self:
        if (self.combine == "formula") != (self.formula is not None):
            raise ValueError("Give the group either `combine` or `formula: ARITHMETIC`, and not both.")
        for name in names_in(self.formula) if self.formula else ():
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
