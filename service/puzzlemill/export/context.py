"""What a format's writer works with.

A writer is a context manager that takes an `ExportContext` and an open file or an empty folder. It
gives a function that adds one puzzle, and completes its files when the block ends.
"""

import hashlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import attributed_to
from puzzlemill.core.messages import with_options
from puzzlemill.core.question import NoQuestionError, Question
from puzzlemill.core.record import Record
from puzzlemill.core.scene import Scene
from puzzlemill.core.sources import Sources
from puzzlemill.core.warnings import collected_warnings, warn
from puzzlemill.export.options import WriterOptions
from puzzlemill.export.printing import Press, area_of_sheet
from puzzlemill.generation.checked import MAX_SHOWN_SIDE, CheckedPuzzle
from puzzlemill.generation.selection import Selection
from puzzlemill.render.painter import Painter
from puzzlemill.render.svg import bare
from puzzlemill.render.typeset import Typesetter
from puzzlemill.words.finding import SpellingOptions, WithOptions, find_list

AddPuzzle: TypeAlias = Callable[[StoredPuzzle], None]
"""Writes one puzzle, or raises `SkippedError`."""


class SkippedError(Exception):
    """The format cannot take this puzzle. Puzzles are grouped by the message, so it names none."""


class Picture(NamedTuple):
    name: str
    png: bytes
    alt: str


class Item(NamedTuple):
    """A question with all that a quiz format needs."""

    record: Record
    ident: str
    """The same in every export, and different for each type of question and language."""
    title: str
    question: Question
    picture: Picture
    worked: Picture


class ExportContext:
    """One export under way."""

    def __init__(
        self, database: Database, selection: Selection, options: WriterOptions, sources: Sources
    ) -> None:
        self.database, self.selection = database, selection
        self.options, self.language = options, options.lang
        with collected_warnings() as self.warnings:
            self.corrections = _read_clues(options, sources) if options.clues else {}
        self.final_path: Path | None = None
        """Where the file or folder will appear. None for a stream or a download."""
        self.covered = range(0)
        """The positions that the export has passed, once the last puzzle has been added."""
        self._sources = sources
        self._corrected: set[str] = set()

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self.options.font, self._sources, self.language)

    @cached_property
    def painter(self) -> Painter:
        return Painter(self.typesetter)

    @cached_property
    def press(self) -> Press:
        area = area_of_sheet(self.options.paper)
        return Press(self.typesetter, self.language, self.options.ink, area)

    def checked(self, stored: StoredPuzzle) -> CheckedPuzzle:
        """The puzzle, with its clues corrected."""
        checked = CheckedPuzzle(stored.record(), one_of_many=True)
        checked.correct_clues(self.corrections)
        self._corrected |= checked.corrected_clues.keys()
        return checked

    def showable(self, stored: StoredPuzzle) -> CheckedPuzzle:
        """The same, but it skips a puzzle that is too large for a page."""
        checked = self.checked(stored)
        if not checked.is_showable:
            raise SkippedError(f"Over {MAX_SHOWN_SIDE} cells a side cannot be read.")
        return checked

    def item(self, stored: StoredPuzzle) -> Item:
        """The puzzle as a quiz question. It skips one that cannot make the question asked for."""
        checked = self.showable(stored)
        record = checked.record
        try:
            name, question = checked.question(self.options.question, self.language)
        except NoQuestionError as error:
            raise SkippedError(str(error)) from None
        ident = f"{record['id']}-{name}-{self.language}"
        # Hashed with the seed, so that a student cannot work out the solution's address.
        secret = hashlib.sha256(f"{ident} {record['recipe']['seed']}".encode()).hexdigest()
        return Item(
            record,
            ident,
            f"{self.title_of(checked)} {record['id']}",
            question,
            self._picture(ident, question.picture),
            self._picture(secret[:24], question.worked),
        )

    def title_of(self, checked: CheckedPuzzle) -> str:
        return checked.title_in(self.language)

    def unused_corrections(self) -> list[str]:
        return [word for word in self.corrections if word not in self._corrected]

    def _picture(self, name: str, scene: Scene) -> Picture:
        png = self.painter.png(bare(scene))
        return Picture(f"{name}.png", png, scene.alt)


def _read_clues(options: WriterOptions, sources: Sources) -> dict[str, str]:
    with attributed_to("clues"):
        words = find_list(WithOptions(options.clues, options), sources, SpellingOptions())
    clues = {entry.answer: entry.clue for entry in words.entries if entry.clue}
    if not clues:
        warn(with_options("The list in {clues} has words but no clues, so it corrects nothing."))
    return clues
