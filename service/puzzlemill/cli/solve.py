"""`solve`: a solution for each puzzle in a file."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.by_kind import by_kind
from puzzlemill.cli.flags import Command, flags_of, with_flags
from puzzlemill.core.documents import documents, gathered, located, open_text
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import InputError
from puzzlemill.core.params import Options
from puzzlemill.core.sources import Sources

_JSON_PUZZLES = re.compile(r"\s*(?:\{(?!\s*\{)|\[\s*[{\]])")
"""An object, or a list of objects. An array of arrays or of strings is a grid."""


def _solve_for(engine: AnyEngine) -> Command:
    @with_flags(given=flags_of(engine.solver_options))
    def solve(
        file: Annotated[Path, typer.Argument(help="Puzzles or records; - for standard input.")],
        given: dict[str, Any],
    ) -> None:
        options = engine.solver_options.parse(given, Sources(Path()))
        all_solved = True
        with open_text(file) as lines:
            for where, puzzle, ends in _puzzles(engine, options, lines, str(file)):
                with located(where):
                    solution = engine.solve(puzzle, options)
                terminal.write_json({**solution, **ends})
                if solution["status"] != "solved":
                    terminal.tell(f"{where}: " + engine.explain(puzzle, solution))
                    all_solved = False
        raise typer.Exit(0 if all_solved else 1)

    return solve


def _puzzles(
    engine: AnyEngine, options: Options, lines: Iterable[str], name: str
) -> Iterator[tuple[str, Any, dict[str, Any]]]:
    """Yields each puzzle's place in the file, the puzzle, and a text maze's start and goal."""
    rest, opening = iter(lines), ""
    for line in rest:
        opening += line
        if len(opening.strip()) > 1:
            break
    if not opening.strip():
        raise InputError(f"{name} is empty.")
    whole = chain(io.StringIO(opening), rest)
    if engine.read_text and not _JSON_PUZZLES.match(opening):
        with located(name):
            puzzle = engine.read_text(gathered(whole, name).replace("\0", ""), options)
        has_ends = isinstance(puzzle, dict) and {"start", "goal"} <= puzzle.keys()
        yield name, puzzle, {end: puzzle[end] for end in ("start", "goal") if has_ends}
        return
    for where, value in documents(whole, name):
        with located(where):
            puzzle = engine.read(_puzzle_in(value, engine.kind))
        yield where, puzzle, {}


def _puzzle_in(value: Any, kind: str) -> Any:
    if not isinstance(value, dict) or "puzzle" not in value:
        return value
    if value.get("kind", kind) != kind:
        raise InputError(f"This is a {value['kind']}, not a {kind}.")
    return value["puzzle"]


app = typer.Typer()
app.add_typer(by_kind(_solve_for), name="solve")
