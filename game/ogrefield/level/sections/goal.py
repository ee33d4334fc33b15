"""A level's `goal`: when a match is won, and what earns more stars."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ogrefield.level import limits
from ogrefield.level.problems import KeyPath
from ogrefield.level.sections.section import Formula, MayBeEmpty, Name, Section, optional_key


class Goal(Section):
    """Formulas over entries, groups, `name.measure`, kinds of pickup, `seconds` and `progress`."""

    text: str = optional_key(
        "",
        max_length=limits.TITLE_LENGTH,
        description="The goal in the player's words. Left out, it is `win`.",
    )
    win: Formula = Field(description="The match is won if this is true when it ends, such as: blues > reds")
    ends: Formula | None = optional_key(
        None, description="The match ends early once this is true, such as: you >= 20 or boss.hurt >= 3"
    )
    score: Formula | None = optional_key(
        None, description="The number that is kept as a best score, such as: blues - reds"
    )
    stars: Annotated[dict[Name, Formula], MayBeEmpty] = optional_key(
        {},
        description="A win is one star, and each of these that is true as well is one more. "
        "Write each as `What it asks: FORMULA`.",
    )

    @property
    def wording(self) -> str:
        return self.text or self.win

    @property
    def formulas(self) -> dict[KeyPath, str]:
        """By their keys under `goal`."""
        keys: dict[KeyPath, str | None] = {("win",): self.win, ("ends",): self.ends, ("score",): self.score}
        keys |= {("stars", text): formula for text, formula in self.stars.items()}
        return {path: formula for path, formula in keys.items() if formula}


def _formula_as_goal(given: Any) -> Any:
    return {"win": given} if isinstance(given, str) else given


MayBeOnlyWin = BeforeValidator(_formula_as_goal, json_schema_input_type=str | Goal | None)
