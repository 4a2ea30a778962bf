"""Printing one record in the format that the user chose."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import typer

from puzzlemill.cli import terminal
from puzzlemill.core.errors import InputError
from puzzlemill.core.record import Record
from puzzlemill.core.sources import Sources
from puzzlemill.services.pictures import PictureOptions, draw

Format: TypeAlias = Annotated[
    Literal["json", "text", "svg", "png"],
    typer.Option("--format", help="How to print it: json, text, svg or png."),
]


def write_record(record: Record, format: Format, flags: dict[str, Any]) -> None:
    options = PictureOptions.parse(flags, Sources())
    if format == "json":
        options.check_suits(format)
        terminal.write_json(record)
    elif format == "png" and sys.stdout.isatty():
        raise InputError("A terminal cannot show a PNG. Send it to a file, as in: > puzzle.png")
    else:
        terminal.write(draw(record, format, options, Sources(Path())))
