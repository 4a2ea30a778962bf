"""The export formats. Each is declared here once, and every front end takes it from here."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal, TypeAlias

from pydantic import Field

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import option
from puzzlemill.core.params import Options
from puzzlemill.core.settings import BankName
from puzzlemill.export import canvas, csv, ipuz, jsonl, moodle, pdf, pictures, qti, worksheet
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.options import WriterOptions

ZIP = "application/zip"

_LARGEST_OF_TEXT, _LARGEST_DRAWN = 1_000_000, 2000


@dataclass(frozen=True, kw_only=True)
class _Format:
    name: str
    keeps_retired: bool = False
    """Whether retired puzzles are written, and marked so, or left out."""
    largest_download: int = _LARGEST_DRAWN


@dataclass(frozen=True, kw_only=True)
class FileFormat(_Format):
    writer: Callable[[ExportContext, BinaryIO], AbstractContextManager[AddPuzzle]]
    media_type: str = ZIP
    """Unless this is a zip, a file whose name ends in `.name` needs no format to be given."""
    can_be_piped: bool = False
    has_word_lists: bool = False
    """Whether the word lists that a replay needs are written beside the file."""
    has_key_file: bool = False
    """Whether it is a PDF with a second one beside it, so that its download is a zip of both."""


@dataclass(frozen=True, kw_only=True)
class FolderFormat(_Format):
    writer: Callable[[ExportContext, Path], AbstractContextManager[AddPuzzle]]


Format: TypeAlias = FileFormat | FolderFormat

_DECLARED: list[Format] = [
    FileFormat(
        name="jsonl",
        writer=jsonl.writer,
        media_type="application/jsonl",
        can_be_piped=True,
        has_word_lists=True,
        keeps_retired=True,
        largest_download=_LARGEST_OF_TEXT,
    ),
    FileFormat(
        name="csv",
        writer=csv.writer,
        media_type="text/csv",
        can_be_piped=True,
        largest_download=_LARGEST_OF_TEXT,
    ),
    FolderFormat(name="moodle", writer=moodle.writer),
    FileFormat(name="qti", writer=qti.writer),
    FileFormat(name="canvas", writer=canvas.writer),
    FolderFormat(name="ipuz", writer=ipuz.writer),
    FileFormat(name="pdf", writer=pdf.writer, media_type="application/pdf"),
    FileFormat(name="worksheet", writer=worksheet.writer, has_key_file=True),
    FolderFormat(name="svg", writer=pictures.svg_writer),
    FolderFormat(name="png", writer=pictures.png_writer),
]
FORMATS = {format.name: format for format in _DECLARED}
DEFAULT_FORMAT = _DECLARED[0]

FILE_FORMATS = [format for format in _DECLARED if isinstance(format, FileFormat)]
FOLDER_FORMATS = [format for format in _DECLARED if isinstance(format, FolderFormat)]
PIPED_FORMATS = [format for format in FILE_FORMATS if format.can_be_piped]
FORMAT_BY_SUFFIX = {f".{each.name}": each for each in FILE_FORMATS if each.media_type != ZIP}

if TYPE_CHECKING:
    FormatName: TypeAlias = str
else:
    FormatName = Literal[*FORMATS]


class _FormatChoice(Options):
    format: FormatName = Field(DEFAULT_FORMAT.name, description="What to write.")


class FormatOptions(WriterOptions, _FormatChoice):
    """What is written, and how."""


class ExportOptions(FormatOptions):
    feed: BankName | None = Field(
        None, description="A name under which to remember the cursor, to export only what is new."
    )


def format_of(file: Path) -> Format:
    """The format that a file's name implies."""
    if format := FORMAT_BY_SUFFIX.get(file.suffix.lower()) if file.suffix else DEFAULT_FORMAT:
        return format
    raise InputError("Say which " + option("format") + f" {file} is to have.", "format")
