"""`make`: one puzzle from a seed, with no database."""

import secrets
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.by_kind import by_kind
from puzzlemill.cli.flags import Command, parameter_flags, with_flags
from puzzlemill.cli.pictures import Animated, Format, Solved, write_record
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import SEED_LIMIT
from puzzlemill.mill.design import Design, read_seed


def _make_for(engine: AnyEngine) -> Command:
    @with_flags(params=parameter_flags(engine))
    def make(
        params: dict[str, Any],
        seed: Annotated[str | None, typer.Option(help="The puzzle's own seed.")] = None,
        form: Format = "json",
        solved: Solved = False,
        animated: Animated = False,
    ) -> None:
        design = Design.ask(engine.kind, params, Sources(Path()))
        if seed is None:
            seed = str(secrets.randbelow(SEED_LIMIT))
            terminal.say(f"Seed {seed}")
        write_record(design.make(read_seed(seed)), form, solved, animated)

    return make


app = typer.Typer()
app.add_typer(by_kind(_make_for), name="make")
