"""`evolve`: breeding a program for `solve snake --strategy evolved`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import flags_of, with_flags
from puzzlemill.core.sources import Sources
from puzzlemill.engines.snake.evolution import Evolution, EvolutionParams
from puzzlemill.export.files import whole_file
from puzzlemill.generation.design import random_seed, read_seed

app = typer.Typer()


@app.command()
@with_flags(given=flags_of(EvolutionParams))
def evolve(
    given: dict[str, Any],
    seed: Annotated[str | None, typer.Option(help="The same seed breeds the same program.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Where to keep the best program so far. By default the last is printed.",
        ),
    ] = None,
) -> None:
    """To use the program, run: solve snake FILE --strategy evolved --program PROGRAM"""
    params = EvolutionParams.parse(given, Sources())
    evolution = Evolution(params, random_seed() if seed is None else read_seed(seed))
    if seed is None:
        terminal.tell(f"Seed {evolution.seed}")
    for generation in evolution.generations():
        terminal.tell(
            f"Generation {generation.number}: best {generation.best:.1f} foods, "
            f"mean {generation.mean:.1f}"
        )
        if out:
            with whole_file(out) as file:
                file.write(evolution.text(generation).encode())
    terminal.tell(evolution.verdict(generation.champion))
    if not out:
        terminal.write(evolution.text(generation).encode())
