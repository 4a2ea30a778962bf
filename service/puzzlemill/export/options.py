"""The options that the formats' writers take."""

import os
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from puzzlemill.core.errors import unknown
from puzzlemill.core.language import ENGLISH, LanguageOption
from puzzlemill.core.paper import Wording
from puzzlemill.engines import engine_for, kinds
from puzzlemill.export.printing import InkOption
from puzzlemill.words.options import ReadingOptions


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _number(value: object) -> object:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


def _text(value: object) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


_Name = Annotated[str, Field(min_length=1), BeforeValidator(_text)]


class WriterOptions(ReadingOptions):
    clues: _Name | None = Field(
        None, description="A word list whose clues replace the stored ones."
    )
    lang: LanguageOption = ENGLISH
    question: str | None = Field(
        None,
        description="For moodle, qti and canvas: fewest-moves, which-route or entries. By default "
        "the first of those that each puzzle can make.",
    )
    split_kb: int = Field(
        2000, ge=50, le=2_000_000, description="For moodle: keep each file below this size."
    )
    solution: bool = Field(False, description="For svg and png: draw the solutions.")
    title: str | None = Field(
        None, min_length=1, max_length=200, description="For pdf, worksheet, canvas and ipuz."
    )
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(_lower)] = Field(
        "a4", description="For pdf and worksheet."
    )
    per_page: Annotated[Literal[1, 2, 4, 6], BeforeValidator(_number)] = Field(
        1, description="For pdf: puzzles a page."
    )
    ink: InkOption = Field("colour", description="For pdf and worksheet.")
    instructions: str | None = Field(
        None, max_length=2000, description="For worksheet: the teacher's own, above the rules."
    )
    word_bank: bool = Field(
        False, description="For pdf and worksheet: list the words of each crossword."
    )
    lengths: bool | None = Field(
        None,
        description="For pdf and worksheet: whether clues give their words' lengths. By default "
        "they do, except in American and Chinese grids.",
    )
    font: _Name | None = Field(
        None,
        description="A font file for letters that no installed font has. A pdf is set in it, "
        "or in the family that it names.",
    )
    word_lists: bool = Field(
        False, description="For jsonl: make a zip that also has the word lists that a replay needs."
    )

    @property
    def wording(self) -> Wording:
        return Wording(self.lang, self.lengths, self.word_bank)

    @field_validator("question")
    @classmethod
    def _is_a_question(cls, name: str | None) -> str | None:
        offered = dict.fromkeys(each for kind in kinds() for each in engine_for(kind).questions)
        if name is not None and name not in offered:
            raise unknown("question", name, offered)
        return name
