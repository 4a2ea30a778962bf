"""Which of a bank's puzzles a request is about."""

from pydantic import Field, field_validator

from puzzlemill.core.params import Options
from puzzlemill.core.record import Difficulty
from puzzlemill.engines import engine_for

LAST_POSITION = 2**62


class Selection(Options):
    kind: str | None = Field(None, description="Only this kind.")
    difficulty: Difficulty | None = Field(None, description="Only this difficulty.")
    after: int = Field(0, ge=0, le=LAST_POSITION, description="Only later positions.")
    limit: int | None = Field(None, ge=0, le=LAST_POSITION, description="At most this many.")

    @field_validator("kind")
    @classmethod
    def _is_a_kind(cls, kind: str | None) -> str | None:
        return None if kind is None else engine_for(kind).kind
