"""One export under way: the puzzles that a format writes, and the account of those left out."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import Entry, Selection, Shelf, entries
from puzzlemill.core.errors import blaming
from puzzlemill.core.question import NoQuestionError, Question
from puzzlemill.core.record import Record
from puzzlemill.core.scene import Scene
from puzzlemill.core.sources import Sources
from puzzlemill.export.options import ExportOptions
from puzzlemill.mill.opened import MAX_SHOWN_SIDE, Opened
from puzzlemill.render.svg import bare
from puzzlemill.render.typeset import Typesetter
from puzzlemill.words.finding import SpellingOptions, find_list


@dataclass
class Report:
    exported: int = 0
    retired: int = 0
    """Withdrawn puzzles that were left out."""
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """For each reason, the ids of the puzzles that the format could not take."""
    next: int = 0
    """The cursor: the `after` of an export that is to take only later puzzles."""

    @property
    def is_all_skipped(self) -> bool:
        return bool(self.skipped) and not self.exported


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
        self,
        database: Database,
        shelf: Shelf,
        selection: Selection,
        options: ExportOptions,
        sources: Sources,
        progress: Callable[[int, int], object],
    ) -> None:
        self.database, self.selection = database, selection
        self.options, self.say = options, options.say
        self.report = Report(next=selection.after)
        self.job_ids: set[int] = set()
        self.corrections = _read_clues(options.clues, sources) if options.clues else {}
        self._shelf, self._sources, self._progress = shelf, sources, progress
        self._corrected: set[str] = set()

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self.options.font, self._sources)

    def entries(self) -> Iterator[Entry]:
        """Every selected puzzle. It counts as exported unless the format skips it."""
        report, limit, taken = self.report, self.selection.limit, 0
        ahead = self._shelf.size - self.selection.after
        for taken, entry in enumerate(entries(self.database, self._shelf, self.selection), 1):
            report.exported, report.next = report.exported + 1, entry.position
            self.job_ids.add(entry.job_id)
            yield entry
            if limit and limit < ahead:
                self._progress(taken, limit)
            else:
                self._progress(entry.position - self.selection.after, ahead)
        if taken != limit:
            report.next = max(report.next, self._shelf.size)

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
            if opened.is_showable:
                yield opened
            else:
                self.skip(opened.record, f"Over {MAX_SHOWN_SIDE} cells a side cannot be read.")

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
        png = self.typesetter.png(bare(scene))
        return Picture(f"{name}.png", png, scene.alt)


def _read_clues(name: str, sources: Sources) -> dict[str, str]:
    with blaming("clues"):
        words = find_list(name, sources, SpellingOptions())
    return {entry.answer: entry.clue for entry in words.entries if entry.clue}
