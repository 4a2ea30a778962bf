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
from puzzlemill.core.text import listed
from puzzlemill.export import (
    canvas,
    csv,
    ipuz,
    jsonl,
    moodle,
    parquet,
    pdf,
    pictures,
    puz,
    qti,
    worksheet,
)
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.judges import hydro, kattis
from puzzlemill.export.judges.packages import TEST_FILES
from puzzlemill.export.options import WriterOptions
from puzzlemill.export.playable import html, scorm

ZIP = "application/zip"

Purpose: TypeAlias = Literal["Print", "Play", "Course", "Pictures", "Data", "Judges", "Other"]
"""What a format is used for, in the order of the page's headings."""

_LARGEST_OF_TEXT, _LARGEST_DRAWN = 1_000_000, 2000
_ON_PAPER = ("paper", "ink", "word_bank", "lengths", "lang", "clues", "font")
_IN_QUIZZES = ("question", "lang", "clues", "font")
_OF_NEARLY_ALL = ("lang", "clues")


@dataclass(frozen=True, kw_only=True)
class _Format:
    name: str
    title: str
    """What the page calls it."""
    about: str
    """A line under the title, which says what the user gets."""
    options: tuple[str, ...]
    """The fields of `WriterOptions` that it takes. The page offers them in this order."""
    purpose: Purpose = "Other"
    """The heading under which the page offers it."""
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
    supersedes: str | None = None
    """A glob. In the subfolders that it writes, an earlier export's matching files are removed."""


Format: TypeAlias = FileFormat | FolderFormat

_DECLARED: list[Format] = [
    FileFormat(
        name="jsonl",
        title="Records",
        about="JSON Lines, from which every puzzle can be made again.",
        options=("word_lists", "clues"),
        purpose="Data",
        writer=jsonl.writer,
        media_type="application/jsonl",
        can_be_piped=True,
        has_word_lists=True,
        keeps_retired=True,
        largest_download=_LARGEST_OF_TEXT,
    ),
    FileFormat(
        name="csv",
        title="Spreadsheet",
        about="CSV, with a row for each puzzle.",
        options=("clues",),
        purpose="Data",
        writer=csv.writer,
        media_type="text/csv",
        can_be_piped=True,
        largest_download=_LARGEST_OF_TEXT,
    ),
    FolderFormat(
        name="parquet",
        title="Data set",
        about="Parquet, with a prompt and an answer for each puzzle, for language models.",
        options=("split", "lang", "clues"),
        purpose="Data",
        writer=parquet.writer,
        largest_download=_LARGEST_OF_TEXT // 10,
    ),
    FolderFormat(
        name="moodle",
        title="Moodle",
        about="Quiz questions to import as Moodle XML.",
        options=(*_IN_QUIZZES, "split_kb"),
        purpose="Course",
        writer=moodle.writer,
    ),
    FileFormat(
        name="qti",
        title="QTI 2.1",
        about="Quiz questions for other course systems.",
        options=_IN_QUIZZES,
        purpose="Course",
        writer=qti.writer,
    ),
    FileFormat(
        name="canvas",
        title="Canvas",
        about="A question bank to import into Canvas.",
        options=("title", *_IN_QUIZZES),
        purpose="Course",
        writer=canvas.writer,
    ),
    FileFormat(
        name="scorm",
        title="SCORM",
        about="A set to play inside any course system, which gets the score.",
        options=("title", "lang", "clues"),
        purpose="Course",
        writer=scorm.writer,
        largest_download=scorm.MAX_PUZZLES,
    ),
    FolderFormat(
        name="html",
        title="Web pages",
        about="A file for each puzzle, which plays in a browser with no network.",
        options=("title", "lang", "clues"),
        purpose="Play",
        writer=html.writer,
    ),
    FolderFormat(
        name="ipuz",
        title="ipuz",
        about="A file for each crossword, for crossword apps.",
        options=("title", "lang", "clues"),
        purpose="Play",
        writer=ipuz.writer,
    ),
    FolderFormat(
        name="puz",
        title="Across Lite",
        about="A .puz file for each flat crossword in Latin letters, for crossword apps.",
        options=("title", "lang", "clues"),
        purpose="Play",
        writer=puz.writer,
    ),
    FileFormat(
        name="pdf",
        title="Booklet",
        about="A PDF for a desk printer, with the answers at the back.",
        options=("title", "per_page", *_ON_PAPER),
        purpose="Print",
        writer=pdf.writer,
        media_type="application/pdf",
    ),
    FileFormat(
        name="worksheet",
        title="Worksheets",
        about="A page for each puzzle, with room for a name. The key is a PDF of its own.",
        options=("title", "instructions", *_ON_PAPER),
        purpose="Print",
        writer=worksheet.writer,
        has_key_file=True,
    ),
    FolderFormat(
        name="svg",
        title="SVG",
        about="A drawing of each puzzle, which stays sharp at any size.",
        options=("solution", "lang", "clues"),
        purpose="Pictures",
        writer=pictures.svg_writer,
    ),
    FolderFormat(
        name="png",
        title="PNG",
        about="A picture of each puzzle, for documents and slides.",
        options=("solution", "lang", "clues", "font"),
        purpose="Pictures",
        writer=pictures.png_writer,
    ),
    FolderFormat(
        name="kattis",
        title="Kattis",
        about="Programming problems in the Kattis package format, with the puzzles as tests.",
        options=(),
        purpose="Judges",
        writer=kattis.writer,
        supersedes=TEST_FILES,
    ),
    FolderFormat(
        name="hydro",
        title="Hydro",
        about="Programming problems to import into Hydro, with the puzzles as tests.",
        options=("lang",),
        purpose="Judges",
        writer=hydro.writer,
        supersedes=TEST_FILES,
    ),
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


def _name_formats_in_help() -> None:
    """Begin each option's description with the formats that take it: "For pdf and worksheet:"."""
    for name, field in FormatOptions.model_fields.items():
        takers = [format.name for format in _DECLARED if name in format.options]
        if takers and field.description and name not in _OF_NEARLY_ALL:
            said = field.description[0].lower() + field.description[1:]
            field.description = f"For {listed(takers)}: {said}"


_name_formats_in_help()


class ExportOptions(FormatOptions):
    feed: BankName | None = Field(
        None, description="A name under which to remember the cursor, to export only what is new."
    )


def format_of(file: Path, with_word_lists: bool) -> Format:
    """The format that a file's name implies. Records with their word lists may be called `.zip`."""
    if format := FORMAT_BY_SUFFIX.get(file.suffix.lower()):
        return format
    if with_word_lists or not file.suffix:
        return DEFAULT_FORMAT
    raise InputError("Say which " + option("format") + f" {file} is to have.", "format")
