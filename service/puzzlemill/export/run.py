"""One export under way: the puzzles that a format writes, and the account of those left out."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from puzzlemill.bank.puzzles import Entry
from puzzlemill.core.question import NoQuestionError, Question
from puzzlemill.core.record import Record
from puzzlemill.core.scene import Scene
from puzzlemill.core.sources import Sources
from puzzlemill.export.options import ExportOptions
from puzzlemill.mill.opened import Opened
from puzzlemill.render.typeset import Typesetter
from puzzlemill.words.finding import SpellingOptions, find_list

# Beyond this, a picture's cells cannot be told apart on a page or in a quiz.
MAX_SHOWN_SIDE = 200


@dataclass
class Report:
    exported: int = 0
    retired: int = 0
    """Withdrawn puzzles that were left out."""
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """For each reason, the ids of the puzzles that the format could not take."""
    next: int = 0
    """The cursor: the `after` of an export that is to take only later puzzles."""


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


class Run:
    def __init__(
        self, entries: Iterable[Entry], options: ExportOptions, seen: Callable[[Entry], None]
    ) -> None:
        self.options, self.say = options, options.say
        self.report = Report()
        self.corrections = _read_clues(options.clues) if options.clues else {}
        self._entries, self._seen = entries, seen
        self._corrected: set[str] = set()

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self.options.font)

    def entries(self) -> Iterator[Entry]:
        """Every selected puzzle. It counts as exported unless the format skips it."""
        for entry in self._entries:
            self.report.exported += 1
            yield entry
            self._seen(entry)

    def puzzles(self) -> Iterator[Opened]:
        """Those that are not retired, with their clues corrected."""
        for entry in self.entries():
            if entry.retired:
                self.report.exported -= 1
                self.report.retired += 1
            else:
                opened = Opened(entry.record(), one_of_many=True)
                self.correct(opened)
                yield opened

    def showable(self) -> Iterator[Opened]:
        for opened in self.puzzles():
            if max(opened.puzzle["rows"], opened.puzzle["cols"]) > MAX_SHOWN_SIDE:
                self.skip(opened.record, f"Over {MAX_SHOWN_SIDE} cells a side cannot be read.")
            else:
                yield opened

    def items(self) -> Iterator[Item]:
        for opened in self.showable():
            record = opened.record
            try:
                name, question = opened.question(self.options.question, self.say)
            except NoQuestionError as error:
                self.skip(record, str(error))
                continue
            ident = f"{record['id']}-{name}-{self.say}"
            # Hashed with the seed, so that a student cannot work out the solution's address.
            secret = hashlib.sha256(f"{ident} {record['recipe']['seed']}".encode()).hexdigest()
            yield Item(
                record,
                ident,
                f"{self.title_of(opened)} {record['id']}",
                question,
                self._picture(ident, question.picture),
                self._picture(secret[:24], question.worked),
            )

    def title_of(self, opened: Opened) -> str:
        band = self.say.band(opened.record["grade"]["difficulty"])
        return f"{self.say(*opened.engine.title)} · {band}"

    def correct(self, opened: Opened) -> dict[str, str]:
        applied = dict(opened.correct_clues(self.corrections))
        self._corrected |= applied.keys()
        return applied

    def skip(self, record: Record, reason: str) -> None:
        self.report.exported -= 1
        self.report.skipped.setdefault(reason, []).append(record["id"])

    def unused_corrections(self) -> list[str]:
        return [word for word in self.corrections if word not in self._corrected]

    def _picture(self, name: str, scene: Scene) -> Picture:
        png = self.typesetter.png(replace(scene, caption="", listings=()))
        return Picture(f"{name}.png", png, scene.alt)


def _read_clues(file: Path) -> dict[str, str]:
    words = find_list(file, Sources(Path()), SpellingOptions())
    return {entry.word: entry.clue for entry in words.entries if entry.clue}
