"""One export under way: the puzzles that a format writes, and the account of those left out."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import BankSnapshot, Selection, StoredPuzzle, stored_puzzles
from puzzlemill.core.errors import attributed_to
from puzzlemill.core.question import NoQuestionError, Question
from puzzlemill.core.record import Record
from puzzlemill.core.scene import Scene
from puzzlemill.core.sources import Sources
from puzzlemill.export.options import ExportOptions
from puzzlemill.generation.checked import MAX_SHOWN_SIDE, CheckedPuzzle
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


class ExportContext:
    def __init__(
        self,
        database: Database,
        snapshot: BankSnapshot,
        selection: Selection,
        options: ExportOptions,
        sources: Sources,
        progress: Callable[[int, int], object],
    ) -> None:
        self.database, self.selection = database, selection
        self.options, self.language = options, options.lang
        self.report = Report(next=selection.after)
        self.job_ids: set[int] = set()
        self.corrections = _read_clues(options.clues, sources) if options.clues else {}
        self._shelf, self._sources, self._progress = snapshot, sources, progress
        self._corrected: set[str] = set()

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self.options.font, self._sources)

    def stored_puzzles(self) -> Iterator[StoredPuzzle]:
        """Every selected puzzle. It counts as exported unless the format skips it."""
        report, limit, taken = self.report, self.selection.limit, 0
        ahead = self._shelf.size - self.selection.after
        for taken, stored in enumerate(
            stored_puzzles(self.database, self._shelf, self.selection), 1
        ):
            report.exported, report.next = report.exported + 1, stored.position
            self.job_ids.add(stored.job_id)
            yield stored
            if limit and limit < ahead:
                self._progress(taken, limit)
            else:
                self._progress(stored.position - self.selection.after, ahead)
        if taken != limit:
            report.next = max(report.next, self._shelf.size)

    def puzzles(self) -> Iterator[CheckedPuzzle]:
        """Those that are not retired, with their clues corrected."""
        for stored in self.stored_puzzles():
            if stored.retired:
                self.report.exported -= 1
                self.report.retired += 1
            else:
                checked = CheckedPuzzle(stored.record(), one_of_many=True)
                self.correct(checked)
                yield checked

    def showable(self) -> Iterator[CheckedPuzzle]:
        for checked in self.puzzles():
            if checked.is_showable:
                yield checked
            else:
                self.skip(checked.record, f"Over {MAX_SHOWN_SIDE} cells a side cannot be read.")

    def items(self) -> Iterator[Item]:
        for checked in self.showable():
            record = checked.record
            try:
                name, question = checked.question(self.options.question, self.language)
            except NoQuestionError as error:
                self.skip(record, str(error))
                continue
            ident = f"{record['id']}-{name}-{self.language}"
            # Hashed with the seed, so that a student cannot work out the solution's address.
            secret = hashlib.sha256(f"{ident} {record['recipe']['seed']}".encode()).hexdigest()
            yield Item(
                record,
                ident,
                f"{self.title_of(checked)} {record['id']}",
                question,
                self._picture(ident, question.picture),
                self._picture(secret[:24], question.worked),
            )

    def title_of(self, checked: CheckedPuzzle) -> str:
        difficulty = self.language.difficulty(checked.record["grade"]["difficulty"])
        return f"{checked.engine.title_in(self.language)} · {difficulty}"

    def correct(self, checked: CheckedPuzzle) -> dict[str, str]:
        applied = dict(checked.correct_clues(self.corrections))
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
    with attributed_to("clues"):
        words = find_list(name, sources, SpellingOptions())
    return {entry.answer: entry.clue for entry in words.entries if entry.clue}
