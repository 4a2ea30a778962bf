"""A stored record, opened by its engine so that it can be drawn and answers can be marked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import interpreted
from puzzlemill.core.record import Record
from puzzlemill.core.scene import Scene
from puzzlemill.engines import engine_for

# Up to about this many cells, plain Python has finished before numba could have loaded.
_SMALL = 10_000


class Opened:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._engine = engine_for(record["kind"])

    def check(self, answer: object) -> Verdict:
        with self._parts() as (puzzle, solution):
            return self._engine.check(puzzle, solution, answer)

    def scene(self, solved: bool = False) -> Scene:
        with self._parts() as (puzzle, solution):
            if solved:
                return self._engine.draw_solved(puzzle, solution)
            return self._engine.draw(self._engine.view(puzzle))

    def animation(self) -> Scene:
        if self._engine.animate is None:
            raise InputError(f"A {self._engine.kind} has no animation.")
        with self._parts() as (puzzle, solution):
            return self._engine.animate(puzzle, solution)

    @contextmanager
    def _parts(self) -> Iterator[tuple[Any, Any]]:
        rows, cols = (self.record["puzzle"].get(side) for side in ("rows", "cols"))
        with interpreted(isinstance(rows, int) and isinstance(cols, int) and rows * cols <= _SMALL):
            puzzle, solution = self._engine.read(self.record["puzzle"]), self.record["solution"]
            if fault := self._engine.audit(puzzle, solution):
                raise InputError(f"The record {self.record['id']} is damaged. {fault}")
            yield puzzle, solution
