"""What a book file says. Over HTTP and from Python, the same keys come as a JSON object."""

import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, field_validator

from puzzlemill.core.decoding import decode
from puzzlemill.core.documents import located, parse_json
from puzzlemill.core.errors import InputError
from puzzlemill.core.language import ENGLISH, LanguageOption
from puzzlemill.core.params import Options
from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources, read_file
from puzzlemill.export.book.trim import Trim
from puzzlemill.export.printing import MAX_PUZZLES, InkOption
from puzzlemill.generation.selection import Filters, Selection

MAX_CHAPTERS = 200

_Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Chapter(Filters):
    title: _Line | None = Field(None, description="By default, its number.")
    introduction: str = Field("", max_length=20_000, description="Each line is a paragraph.")
    bank: BankName | None = Field(None, description="By default, the bank of the request.")
    order: str | None = Field(None, description=Selection.model_fields["order"].description)
    count: int | None = Field(None, ge=1, le=MAX_PUZZLES, description="By default, all there are.")
    per_page: Literal[1, 2, 3, 4, 6, 9, 12] = Field(1, description="Puzzles a page.")
    lengths: bool | None = Field(None, description="Whether clues give their words' lengths.")
    word_bank: bool = Field(False, description="List the words of each crossword.")

    @property
    def selection(self) -> Selection:
        return Selection.take(self.model_dump())

    @field_validator("order")
    @classmethod
    def _names_a_field(cls, order: str | None) -> str | None:
        return Selection.take({"order": order}).order


class Book(Options):
    title: _Line
    subtitle: _Line | None = None
    author: _Line | None = None
    year: int | None = Field(None, ge=1000, le=9999, description="By default, this one.")
    copyright: str | None = Field(
        None, max_length=2000, description="The copyright page's text, in place of the usual."
    )
    isbn: _Line | None = None
    trim: str = Field("6x9", description="Inches, such as 8.5x11; or 170x240mm, a4, a5 or letter.")
    ink: InkOption = "black"
    lang: LanguageOption = ENGLISH
    font: _Line | None = Field(None, description="A font file, or an installed family.")
    chapter: list[Chapter] = Field(min_length=1, max_length=MAX_CHAPTERS)

    @cached_property
    def page(self) -> Trim:
        return Trim.parse(self.trim)

    @field_validator("trim")
    @classmethod
    def _is_a_trim(cls, trim: str) -> str:
        return Trim.parse(trim).name

    @classmethod
    def read(cls, given: object) -> Self:
        """A mistake is reported with its key and, if it is in a chapter, the chapter's number."""
        if not isinstance(given, Mapping):
            raise InputError("A book is a table with a title and chapters.")
        tables = given.get("chapter", [])
        if not isinstance(tables, list | tuple):
            raise InputError("chapter must be a list. In TOML, write [[chapter]].", "chapter")
        chapters = [_read_chapter(number, table) for number, table in enumerate(tables, 1)]
        return cls.parse({**given, **({"chapter": chapters} if chapters else {})}, Sources(), "key")

    @classmethod
    def read_file(cls, path: Path) -> Self:
        text = decode(read_file(path), str(path))
        try:
            is_json = text.lstrip().startswith("{")
            given = parse_json(text, str(path)) if is_json else tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{path} is not TOML: {error}.") from None
        with located(str(path)):
            return cls.read(given)


def _read_chapter(number: int, table: Any) -> Chapter:
    with located(f"chapter {number}"):
        if not isinstance(table, Mapping):
            raise InputError("A chapter is a table of keys, such as title and count.", "chapter")
        if strays := sorted(table.keys() & Book.names().keys() - Chapter.names().keys()):
            advice = "Put it above the first [[chapter]]."
            raise InputError(f"{strays[0]} is a key of the whole book. {advice}", strays[0])
        try:
            return Chapter.parse(table, Sources(), "key")
        except InputError as error:
            if error.field and error.field not in error.message:
                raise InputError(f"{error.field}: " + error.message, error.field) from None
            raise
