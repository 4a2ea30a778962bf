"""Hints: one step from where a player is towards a solution.

Whoever keeps taking hints, from any position at all, ends with a right answer.
"""

from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from pydantic import Field, WithJsonSchema

from puzzlemill.core.params import Options
from puzzlemill.core.results import result

AnyAnswer: TypeAlias = Annotated[
    Any, WithJsonSchema({"type": ["string", "integer", "array", "object", "null"]})
]


class HintRequest(Options):
    type: str = Field(description="The type of hint, such as move, letter or word.")
    answer: AnyAnswer = Field(
        None,
        description="The answer so far, as `check` takes it. An unfinished entry is a list with "
        'a letter or "" for each cell.',
    )
    entry: str | None = Field(
        None, description="The entry that the player is on, such as 1 across."
    )
    row: int | None = Field(None, description="The row of the player's cell in it, from 0.")
    col: int | None = Field(None, description="The column of that cell, from 0.")
    planned_from: int | None = Field(None, ge=0, description="As the last hint gave it.")


@result
@dataclass(frozen=True)
class Hint:
    answer: AnyAnswer
    """The whole route with its next move, or the cells to write in one entry, where "" leaves a
    cell alone. It is null if the player's answer is right already."""
    undone: int = 0
    """How many of the player's moves were taken back first."""
    entry: str | None = None
    """The entry that it writes in."""
    planned_from: int | None = None
    """Send this with the next request, so that hints keep to one plan."""


SOLVED = Hint(None)
"""For a player who needs no more hints."""
