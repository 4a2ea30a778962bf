"""Naming each flag's value in the help, where Typer would print its Python type."""

from typing import Any

import typer
from typer.core import TyperGroup

HELP_FLAGS = ["--help", "-h"]


def name_values(command: Any) -> Any:
    """Mend a command and those under it, and return it. A switch has no value to name."""
    for parameter in command.get_params(typer.Context(command, help_option_names=HELP_FLAGS)):
        if parameter.param_type_name == "argument":
            parameter.metavar = parameter.metavar or parameter.name.upper()
            parameter.display_type_rich = lambda ctx: None
            parameter.get_usage_pieces = lambda ctx, name=parameter.metavar: [name]
        elif parameter.is_flag:
            parameter.metavar = ""
        elif parameter.metavar is None and parameter.min is not None:
            parameter.metavar = "N"
        elif parameter.metavar is None:
            parameter.metavar = parameter.opts[0].rpartition("-")[2].upper()
    if isinstance(command, TyperGroup):
        for each in command.commands.values():
            name_values(each)
    return command
