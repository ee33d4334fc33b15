"""A tavern level: backgammon against an ogre."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, field_validator

from ogrefield.level.checking.outline import counted
from ogrefield.level.sections.section import AnyCase, Heading, MayBeEmpty, Section

HIDDEN_STEP = 8  # units that fill a processor's vector
MOST_HIDDEN = 256
MOST_TABLES = 16


class TavernLearning(Section):
    """How the ogre teaches itself, by TD(λ) in games against itself."""

    model_config = ConfigDict(serialize_by_alias=True)

    episodes: int = Field(default=100_000, ge=0, le=10**9, description="How many games to learn from.")
    inputs: Annotated[Literal["raw", "features"], AnyCase] = Field(
        default="features",
        description="What the network sees: the `raw` checkers on each point, or `features` such as shots "
        "and blockades too, with which it learns more from each game.",
    )
    hidden: int = Field(
        default=80,
        ge=HIDDEN_STEP,
        le=MOST_HIDDEN,
        description=f"Hidden units, a multiple of {HIDDEN_STEP}. TD-Gammon had 40, and later 80.",
    )
    alpha: float = Field(default=0.3, gt=0, le=2, description="The learning rate, at the start.")
    alpha_falls_by: float = Field(
        default=0.9, ge=0, lt=1, description="The share of `alpha` that is gone by the end of training."
    )
    lambda_: float = Field(
        default=0.0,
        alias="lambda",
        ge=0,
        le=1,
        description="How slowly traces fade. 0 needs no traces, and plays the most games a second.",
    )
    tables: int = Field(
        default=2,
        ge=1,
        le=MOST_TABLES,
        description="How many games go on side by side, and so how many cores training can use.",
    )

    @field_validator("hidden")
    @classmethod
    def _fills_vectors(cls, hidden: int) -> int:
        if spare := hidden % HIDDEN_STEP:
            lower = hidden - spare
            raise ValueError(f"Use a multiple of {HIDDEN_STEP}, such as {lower} or {lower + HIDDEN_STEP}.")
        return hidden


class TavernLevel(Heading):
    """Backgammon, with gammons and backgammons and no doubling cube. Only `kind` is required."""

    kind: Annotated[Literal["tavern"], AnyCase] = Field(default="tavern", description="The game to play.")
    plies: int = Field(
        default=2,
        ge=1,
        le=2,
        description="How far the ogre looks in a match: 1 weighs its own plays, and 2 your best replies too.",
    )
    learning: Annotated[TavernLearning, MayBeEmpty] = Field(
        default_factory=TavernLearning, description="How the ogre learns."
    )

    @property
    def learns(self) -> bool:
        return True

    @property
    def summary(self) -> str:
        return f"Backgammon, against a network of {self.learning.hidden} hidden units"

    def sentences(self) -> list[str]:
        """What `check` says of it."""
        sight = "the checkers alone" if self.learning.inputs == "raw" else "the checkers and their features"
        return [
            f"The ogre plays itself {counted(self.learning.episodes, 'time')}, and sees {sight}.",
            f"In a match it looks {'one ply' if self.plies == 1 else 'two plies'} ahead.",
        ]
