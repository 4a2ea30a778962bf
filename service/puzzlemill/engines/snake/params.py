"""The parameters of the snake generators."""

from abc import abstractmethod
from typing import Annotated, Self

from pydantic import Field, model_validator

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import named, with_options
from puzzlemill.core.params import Cols, Params, Rows
from puzzlemill.engines.snake.model import require_size

MAX_CLIMBED_CELLS, MAX_CLIMBED_LENGTH, MAX_RIDDLE_FOODS, MAX_DETOUR = 400, 40, 20, 30

Length = Annotated[int, Field(ge=1, description="The snake's length at the start.")]
Foods = Annotated[int, Field(ge=1, description="How many foods there are.")]
Walls = Annotated[int, Field(ge=0, description="How many walls. By default, one cell in six.")]
Detour = Annotated[
    int, Field(le=MAX_DETOUR, description="The fewest moves that the body must add.")
]


class SnakeParams(Params):
    """A count that the user leaves out is lowered to suit a small board."""

    @model_validator(mode="after")
    def _fits_the_board(self) -> Self:
        require_size(self.board)
        if min(self.rows, self.cols) < 2:
            raise InputError(
                "A snake needs a board of at least 2 rows and 2 columns.",
                "rows" if self.rows < 2 else "cols",
            )
        self._fit_counts()
        return self

    @abstractmethod
    def _fit_counts(self) -> None:
        """Call `_fit` for each count, in the order in which they take up room."""

    def _fit(self, name: str, most: int, reason: str, usual: int | None = None) -> None:
        """Lower a default count to `most`, or refuse a count that the user set above it."""
        value = getattr(self, name)
        if name not in self.model_fields_set:
            self.__dict__[name] = min(most, value if usual is None else usual)
        elif value > most:
            raise InputError(
                named(name) + f" can be at most {most} here, not {value}: {reason}.", name
            )


class OpenBoardParams(SnakeParams):
    """An open board, with the snake along its first row."""

    length: Length = 3
    foods: Foods

    def _fit_counts(self) -> None:
        self._fit("length", self.cols, "the snake starts along the first row")
        self._fit("foods", self.board.size - self.length, "each food needs a cell to grow into")


class MarathonParams(OpenBoardParams):
    rows: Rows = 10
    cols: Cols = 22
    foods: Foods = 100
    walls: int = Field(0, ge=0, description="Only 0: the board is open.")

    def harder_with(self) -> tuple[str, ...]:
        return ("foods",)

    def _fit_counts(self) -> None:
        self._fit("walls", 0, "a marathon's board is open")
        super()._fit_counts()


class HillClimbingParams(SnakeParams):
    rows: Rows = 6
    cols: Cols = 6
    length: Length
    foods: int
    detour: int
    walls: Walls = Field(default_factory=int)

    @property
    def steps(self) -> int:
        """The budget of search steps for one seed."""
        goals = self.foods or self.length
        steps = max(3_000_000, 100 * (self.board.size * goals) ** 2)
        return min(40_000_000, steps * max(1, self.detour))

    def harder_with(self) -> tuple[str, ...]:
        return ("length", "foods", "detour") if self.foods else ("length", "detour")

    def _fit_pieces(self, usual_length: int) -> None:
        size = self.board.size
        if size > MAX_CLIMBED_CELLS:
            raise InputError(
                f"This generator's boards have at most {MAX_CLIMBED_CELLS} cells, not {size:,}. "
                + with_options("For a larger one, use {generator}.", generator="marathon"),
                self.board.longer_side,
            )
        no_room = "the board has no room for more"
        self._fit("length", size - 1, no_room, usual_length)
        self._fit("foods", size - self.length, no_room)
        self._fit("walls", size - self.length - max(1, self.foods), no_room, size // 6)
        # The head can meet the body only if that is longer than the board's shortest loop.
        glued = [self.cols] * self.board.wraps_across + [self.rows] * self.board.wraps_down
        shortest_loop = min([4, *glued])
        if self.detour and self.length + max(0, self.foods - 1) <= shortest_loop:
            raise InputError(
                "A snake so short never gets in its own way, so there can be no detour. "
                f"It must be at least {shortest_loop + 1} cells long before its last move.",
                "length",
            )


class RiddleParams(HillClimbingParams):
    length: Annotated[Length, Field(ge=2, le=MAX_CLIMBED_LENGTH)] = 5
    foods: Foods = Field(4, le=MAX_RIDDLE_FOODS)
    detour: Detour = Field(1, ge=1)

    def _fit_counts(self) -> None:
        self._fit_pieces(min(self.length, max(3, 6 - self.foods, self.board.size // 4)))


class ShiftParams(HillClimbingParams):
    length: Length = Field(8, le=MAX_CLIMBED_LENGTH)
    foods: int = Field(0, ge=0, description="Only 0: there is a pose to reach instead.")
    detour: Detour = Field(0, ge=0)

    def _fit_counts(self) -> None:
        self._fit("foods", 0, "a shift has a pose to reach instead")
        self._fit_pieces(min(self.length, max(2, self.board.size // 3)))
