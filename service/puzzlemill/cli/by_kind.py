"""Commands such as `make KIND`, whose flags depend on the kind."""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

from puzzlemill.cli.flags import Command
from puzzlemill.cli.metavars import name_values
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import InputError
from puzzlemill.engines import engine_for, kinds


def by_kind(command_for: Callable[[AnyEngine], Command]) -> typer.Typer:
    """A group with a subcommand for each kind. Only the engine that is named gets loaded."""

    class Kinds(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return kinds()

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if ctx.resilient_parsing and cmd_name not in kinds():
                return None  # Completing a command line is no time to find fault with it.
            engine = engine_for(cmd_name)
            single = typer.Typer(add_completion=False)
            single.command(engine.kind, help=engine.summary, rich_help_panel="Kinds")(
                command_for(engine)
            )
            return name_values(typer.main.get_command(single))

        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            own = [flag for parameter in self.get_params(ctx) for flag in parameter.opts]
            first = args[0].partition("=")[0] if args else ""
            if first.startswith("--") and first not in own and not ctx.resilient_parsing:
                raise InputError(f"Give the kind ({', '.join(kinds())}) before {first}.")
            return super().parse_args(ctx, args)

    return typer.Typer(
        cls=Kinds, no_args_is_help=True, options_metavar="", subcommand_metavar="KIND [OPTIONS]"
    )
