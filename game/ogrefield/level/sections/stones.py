"""A crossing's stepping stones, and the moves between them."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from ogrefield.level.sections.section import AnyCase, Section

LONGEST_SIDE = 5  # stones; the learners keep a table over every pair of them

Move = Literal["up", "down", "left", "right"]
MOVES: tuple[Move, ...] = get_args(Move)
STRIDES = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}  # in columns and rows

Stone = Annotated[int, Field(ge=0)]


class Grid(Section):
    """The stones, numbered from 0 at the bottom left, row by row."""

    width: int = Field(default=3, ge=2, le=LONGEST_SIDE, description="Stones from left to right.")
    height: int = Field(default=3, ge=2, le=LONGEST_SIDE, description="Stones from bottom to top.")

    @property
    def stones(self) -> int:
        return self.width * self.height

    def place(self, stone: int) -> tuple[int, int]:
        """Its column and its row."""
        return stone % self.width, stone // self.width

    def neighbour(self, stone: int, move: Move) -> int | None:
        (column, row), (across, up) = self.place(stone), STRIDES[move]
        inside = 0 <= column + across < self.width and 0 <= row + up < self.height
        return stone + across + up * self.width if inside else None


class Barrier(Section):
    """Makes one move from one stone unsure. An ogre that fails stays where it was."""

    stone: Stone = Field(description="The stone that the move starts from.")
    move: Annotated[Move, AnyCase] = Field(description="The way that is barred. The way back is not.")
    passes: float = Field(default=0.5, ge=0, le=1, description="The chance of getting through; 0 is a wall.")
