"""The snake generators and their parameters. All that they call is frozen with them."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from puzzlemill.core.engine import Generator
from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.params import Cols, Params, Rows
from puzzlemill.core.stream import Stream, below
from puzzlemill.engines.snake.model import Cells, Snake, require_size, snake_of

Length = Annotated[int, Field(ge=1, description="The snake's starting length, if it fits.")]
Foods = Annotated[int, Field(ge=1, description="How many foods there are, if they fit.")]


class SnakeParams(Params):
    @model_validator(mode="after")
    def _fits_the_board(self) -> Self:
        require_size(self.board)
        if min(self.rows, self.cols) < 2:
            raise InputError("A snake needs a board of at least 2 rows and 2 columns.")
        self._fit_counts()
        return self

    def _fit_counts(self) -> None:
        """Call `_fit` for each count, in the order in which they take up room."""

    def _fit(self, name: str, most: int, reason: str) -> None:
        """Lower a default to what the board can hold, but refuse a value that the user chose."""
        value = getattr(self, name)
        if value > most:
            if name in self.model_fields_set:
                raise InputError(f"{name} can be at most {most} here, not {value}: {reason}.")
            self.__dict__[name] = most


class MarathonParams(SnakeParams):
    rows: Rows = 10
    cols: Cols = 22
    length: Length = 3
    foods: Foods = 100
    walls: int = Field(0, ge=0, description="The board is open, so there are none.")

    def _fit_counts(self) -> None:
        self._fit("walls", 0, "a marathon's board is open")
        self._fit("length", self.cols, "the snake starts along the first row")
        self._fit("foods", self.board.size - self.length, "each food needs a cell to grow into")


def marathon(params: MarathonParams, stream: Stream) -> Snake:
    body = np.arange(params.length - 1, -1, -1, dtype=np.int16)
    foods = _scatter_foods(params.board.size, params.length - 1, params.foods, stream)
    return snake_of(params.board, body, foods=foods)


@kernel
def _scatter_foods(size: int, head: int, count: int, stream: Stream) -> Cells:
    """Each food is anywhere but where the head then is, with every such cell equally likely."""
    foods = np.empty(count, np.int16)
    for number in range(count):
        cell = below(stream, size - 1)
        head = cell + 1 if cell >= head else cell
        foods[number] = head
    return foods


def _marathon_patience(params: MarathonParams) -> int:
    return max(10, min(10_000, 100_000_000 // (params.board.size * params.foods)))


GENERATORS = (
    Generator(
        "marathon",
        1,
        MarathonParams,
        marathon,
        _marathon_patience,
        examples=[{"rows": 4, "cols": 6}, {"rows": 5, "cols": 5, "length": 1, "foods": 24}],
        solving={"strategy": "shortcut"},
    ),
)
