"""Commands such as `make KIND`, whose flags depend on the kind."""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from puzzlemill.cli.flags import Command
from puzzlemill.core.engine import AnyEngine
from puzzlemill.engines import engine_for, kinds


def by_kind(command_for: Callable[[AnyEngine], Command]) -> typer.Typer:
    """A group with a subcommand for each kind. Only the engine that is named gets loaded."""

    class Kinds(TyperGroup):
        def __init__(self, **attributes: Any) -> None:
            super().__init__(**attributes)
            for kind in kinds():
                self.add_command(TyperCommand(kind))

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            engine = engine_for(cmd_name)
            single = typer.Typer(add_completion=False)
            single.command(engine.kind, help=engine.summary)(command_for(engine))
            return typer.main.get_command(single)

    return typer.Typer(cls=Kinds, no_args_is_help=True, subcommand_metavar="KIND [OPTIONS]")
