"""Making the puzzles of a seeds-only dump again, in a scratch database.

A bank is a sequence of runs, each the next so many puzzles of one job. Giving each run a turn in a
fresh queue therefore repeats the bank, whatever top-ups and cancellations first shaped it. The real
database is not touched until all is made, so it is never locked for that long.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from puzzlemill.bank.banks import get_bank, open_bank
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import add_turn, get_job
from puzzlemill.dispatch.follow import Goal, follow
from puzzlemill.dumps.dumping import puzzle_lines
from puzzlemill.dumps.lines import JobLine, Line, PuzzleLine, SeedsLine, WordListLine, read_lines
from puzzlemill.dumps.loading import BankWriter, batched
from puzzlemill.engines import engine_for

_BANK = "rebuilt"


class Rebuild:
    def __init__(self, file: Path, scratch: Database) -> None:
        self._file, self._scratch = file, scratch
        self._writer = BankWriter(scratch.write(open_bank, _BANK).id)
        self._queued = Counter[int]()
        """For each job of the dump, how many of its puzzles have been given turns."""
        self.changed_graders: set[str] = set()
        """The kinds whose grader or fingerprint is not the one that made their puzzles."""

    def run(self, workers: int | None) -> Generator[int, None, None]:
        """Make every puzzle, yielding how many have been made so far."""
        totals, made = Counter[int](), dict[int, int]()
        for line in read_lines(self._file):
            if isinstance(line, SeedsLine):
                totals[line.job] += line.count
        for lines in batched(read_lines(self._file)):
            match lines[0]:
                case WordListLine() | PuzzleLine():
                    self._scratch.write(self._writer.write, lines)
                case JobLine():
                    fresh = [self._not_begun(line, totals[line.id]) for line in lines]
                    self._scratch.write(self._writer.write, fresh)
                case SeedsLine():
                    goals = self._scratch.write(self._queue, lines)
                    for job in follow(self._scratch, goals, workers):
                        made[job.id] = job.stored
                        yield sum(made.values())

    def whole_lines(self) -> Generator[Line, None, None]:
        """The lines that a full dump would have had."""
        has_given_puzzles = False
        for line in read_lines(self._file):
            if not isinstance(line, PuzzleLine | SeedsLine):
                yield line
            elif not has_given_puzzles:
                has_given_puzzles = True
                yield from self._puzzle_lines()

    def _puzzle_lines(self) -> Iterable[PuzzleLine]:
        ids_in_dump = {new: old for old, new in self._writer.job_ids.items()}
        self._scratch.close()
        with self._scratch.transaction(writing=False) as connection:
            # One pass in order needs no page cache, and the target database fills one of its own.
            connection.exec_driver_sql("PRAGMA cache_size = 100")
            for line in puzzle_lines(connection, get_bank(connection, _BANK)):
                line.job = ids_in_dump[line.job]
                yield line

    def _not_begun(self, line: JobLine, count: int) -> JobLine:
        """The job at its start, under this release's grader. The digest shows if that mattered."""
        if not count:
            return line
        engine = engine_for(line.kind)
        engine.generator(line.generator, line.generator_version)  # It raises if there is none.
        grader, fingerprint = engine.grader_version, engine.fingerprint_version
        if (grader, fingerprint) != (line.grader_version, line.fingerprint_version):
            self.changed_graders.add(line.kind)
        return msgspec.structs.replace(
            line,
            state="queued",
            count=count,
            stored=0,
            attempts=0,
            misses=0,
            grader_version=grader,
            fingerprint_version=fingerprint,
        )

    def _queue(self, connection: Connection, runs: Sequence[SeedsLine]) -> list[Goal]:
        goals = []
        for run in runs:
            self._queued[run.job] += run.count
            job = get_job(connection, self._writer.job_ids[run.job])
            if job.is_open:
                add_turn(connection, job, self._queued[run.job])
                goals.append(Goal(job, self._queued[run.job]))
        return goals
