"""A programming problem for an online judge. Engines pose them, and `export/judges` writes them.

A *case* is one puzzle as a problem's input has it, and a *test* is an input file of several cases.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from puzzlemill.core.errors import PuzzlemillError
from puzzlemill.core.standalone.programs import Solved
from puzzlemill.core.standalone.reading import Input, Output

_Case = TypeVar("_Case")


class NoProblemError(PuzzlemillError):
    """The puzzle poses none of its kind's problems. The message must not name the puzzle."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem(Generic[_Case]):
    """Its four functions are copied into a package's programs, with all that they use.

    So they stand at the top level of a module, and keep to the rules in `core/standalone`.
    """

    name: str
    """The package's folder: lower-case letters only, which every judge takes as an id."""
    titles: Mapping[str, str]
    """In `en` and `zh`."""
    statements: Path
    """The folder that has `NAME.en.md` and `NAME.zh.md`."""
    limits: Mapping[str, int]
    """The numbers that the statements name, beside `most_work`."""
    samples: Sequence[str]
    """Small cases that between them show every rule."""

    read: Callable[[Input], _Case]
    """Reads one case, and raises `InvalidInputError` for anything that the statement rules out."""
    mark: Callable[[_Case, Output], int]
    """Reads one answer, and raises `WrongAnswerError` or gives its cost, which must be least."""
    solve: Callable[[_Case], Solved]
    """Raises `InvalidInputError` if there is no answer, or none within `most_work`."""
    spoil: Callable[[str], str]
    """The wrong solution's mistake, which makes any right answer wrong."""
    most_work: int
    """The most `Solved.work` in one test. It keeps `solve` well inside the time limit."""


class Posed(NamedTuple):
    """A puzzle as a case of a problem."""

    problem: Problem[Any]
    case: str
    answer: str
    """From the stored solution."""


def lines(*rows: object) -> str:
    """The text of a case. A row that is a list or tuple has spaces between its items."""
    return "".join(
        f"{' '.join(map(str, row)) if isinstance(row, list | tuple) else row}\n" for row in rows
    )
