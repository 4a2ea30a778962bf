"""The command line as Typer has built it, for whatever describes or parses it."""

import typer
from typer.core import TyperGroup

from puzzlemill.cli.main import app


def root():
    command = typer.main.get_command(app)
    return typer.Context(command, info_name="puzzlemill", **command.context_settings)


def under(context, name):
    command = context.command.get_command(context, name)
    return command and typer.Context(command, parent=context, info_name=name)


def children(context):
    is_group = isinstance(context.command, TyperGroup)
    names = context.command.list_commands(context) if is_group else []
    return [under(context, name) for name in names]


def walk(context):
    yield context
    for child in children(context):
        yield from walk(child)


def name_of(context):
    return f"{name_of(context.parent)} {context.info_name}" if context.parent else context.info_name


def is_argument(parameter):
    return parameter.param_type_name == "argument"
