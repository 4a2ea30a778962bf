"""The options that the formats' writers take.

A field's `title` is its label in the page. Its `description` names no format: `formats` adds those
that take it.
"""

import os
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from puzzlemill.core.errors import unknown
from puzzlemill.core.language import ENGLISH, LanguageOption
from puzzlemill.core.paper import Wording
from puzzlemill.engines import engine_for, kinds
from puzzlemill.export.printing import InkOption
from puzzlemill.export.splits import WrittenSplits
from puzzlemill.words.options import ReadingOptions


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _number(value: object) -> object:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


def _text(value: object) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


_Name = Annotated[str, Field(min_length=1), BeforeValidator(_text)]


def question_names() -> list[str]:
    return list(dict.fromkeys(each for kind in kinds() for each in engine_for(kind).questions))


class WriterOptions(ReadingOptions):
    clues: _Name | None = Field(
        None, title="Clues from", description="A word list whose clues replace the stored ones."
    )
    lang: LanguageOption = Field(ENGLISH, title="Language")
    question: str | None = Field(
        None,
        title="Question",
        description="Ask fewest-moves, which-route or entries. By default the first of "
        "those that each puzzle can make.",
    )
    split_kb: int = Field(
        2000,
        ge=50,
        le=2_000_000,
        title="Largest file (kB)",
        description="Keep each file below this size.",
    )
    split: WrittenSplits | None = Field(
        None,
        title="Splits",
        description="Names and percentages, such as train=90,test=10.",
    )
    solution: bool = Field(False, title="Solutions", description="Draw the solutions.")
    title: str | None = Field(
        None, min_length=1, max_length=200, title="Title", description="A title of your own."
    )
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(_lower)] = Field(
        "a4", title="Paper", description="The size of the sheets."
    )
    per_page: Annotated[Literal[1, 2, 4, 6], BeforeValidator(_number)] = Field(
        1, title="Puzzles a page", description="The most puzzles that share a page."
    )
    ink: InkOption = Field("colour", title="Ink", description="What the printer has.")
    instructions: str | None = Field(
        None,
        max_length=2000,
        title="Instructions",
        description="Your own text, printed above the rules.",
    )
    word_bank: bool = Field(
        False, title="Word bank", description="List the words of each crossword."
    )
    lengths: bool | None = Field(
        None,
        title="Lengths after clues",
        description="Whether clues give their words' lengths. By default they do, except in "
        "American and Chinese grids.",
    )
    font: _Name | None = Field(
        None,
        title="Font",
        description="A font file or an installed family. A PDF is set in it, and a picture uses "
        "it for letters that its own fonts lack.",
    )
    word_lists: bool = Field(
        False,
        title="Word lists",
        description="Make a zip that also has the word lists that a replay needs.",
    )

    @property
    def wording(self) -> Wording:
        return Wording(self.lang, self.lengths, self.word_bank)

    @field_validator("question")
    @classmethod
    def _is_a_question(cls, name: str | None) -> str | None:
        if name is not None and name not in question_names():
            raise unknown("question", name, question_names())
        return name
