"""Printing one record in the format that the user chose."""

import sys
from typing import Annotated, Literal, TypeAlias

import typer

from puzzlemill.cli import terminal
from puzzlemill.core.errors import InputError
from puzzlemill.core.record import Record
from puzzlemill.mill.opened import Opened
from puzzlemill.render.svg import as_svg
from puzzlemill.render.text import as_text
from puzzlemill.render.typeset import Typesetter

Format: TypeAlias = Annotated[
    Literal["json", "text", "svg", "png"], typer.Option("--format", help="How to print it.")
]
Solved: TypeAlias = Annotated[bool, typer.Option("--solution", help="Draw the solution too.")]
Animated: TypeAlias = Annotated[
    bool, typer.Option("--animate", help="Play the solution, in an SVG.")
]


def write_record(record: Record, form: Format, solved: bool, animated: bool) -> None:
    if animated and form != "svg":
        raise InputError("--animate needs --format svg.")
    if form == "png" and sys.stdout.isatty():
        raise InputError("A terminal cannot show a PNG. Send it to a file, as in: > puzzle.png")
    if form == "json":
        terminal.write_json(record)
        return
    scene = Opened(record).animation() if animated else Opened(record).scene(solved)
    if form == "png":
        terminal.write(Typesetter().png(scene))
    else:
        terminal.write((as_svg(scene) if form == "svg" else as_text(scene)).encode())
