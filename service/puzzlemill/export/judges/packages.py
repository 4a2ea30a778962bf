"""What every judge's package is made of: its sample, its secret tests and its programs.

Puzzles wait in a temporary file until the last has come, since their number decides how many share
a test.
"""

import hashlib
import tempfile
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import msgspec

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.problem import NoProblemError, Posed, Problem, lines
from puzzlemill.core.standalone import programs
from puzzlemill.core.standalone.programs import MOST_CASES, Solved
from puzzlemill.core.standalone.reading import Input, InvalidInputError, Output
from puzzlemill.export.context import AddPuzzle, ExportContext, SkippedError
from puzzlemill.export.judges.linking import program

SECONDS, MEGABYTES = 5, 512
USUAL_TESTS = 12
"""The most tests in a package, unless its puzzles need more. Each costs the judge a run."""

TEST_FILES = "puzzles-[0-9]*"
"""The secret tests of a package, which those of a later export replace."""


class Test(NamedTuple):
    input: str
    answer: str


class Package:
    """One problem, and the puzzles that pose it."""

    def __init__(self, problem: Problem[Any], folder: Path, spool: IO[bytes]) -> None:
        self.problem, self._folder, self._spool = problem, folder, spool
        self._samples = list(problem.samples)
        self._ids: list[str] = []
        self._work: list[int] = []
        self._digest = hashlib.sha256(problem.name.encode())

    def add(self, id: str, posed: Posed, work: int) -> None:
        self._spool.write(msgspec.json.encode((posed.case, posed.answer)) + b"\n")
        self._digest.update(posed.case.encode())
        self._ids.append(id)
        self._work.append(work)
        if posed.case in self._samples and len(self._samples) > 1:
            self._samples.remove(posed.case)  # A sample shows its answer to everyone.

    @property
    def digest(self) -> str:
        """Of the problem's name and its secret cases."""
        return self._digest.hexdigest()

    def sample(self) -> Test:
        answers = [_solved(self.problem, case)[1].answer for case in self._samples]
        return _test(self._samples, answers)

    def write(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).write_bytes(text.encode())

    def write_tests(self, folder: str) -> list[str]:
        """Write each `NAME.in` and `NAME.ans`, and an index of their puzzles. Returns the names."""
        sizes, ids = cases_per_test(self._work, self.problem.most_work), iter(self._ids)
        names = [f"puzzles-{n:0{len(str(len(sizes)))}}" for n in range(1, len(sizes) + 1)]
        index = ["test,case,id"]
        self._spool.seek(0)
        for name, size in zip(names, sizes, strict=True):
            pairs = [msgspec.json.decode(self._spool.readline()) for _ in range(size)]
            test = _test(*zip(*pairs, strict=True))
            self.write({f"{folder}/{name}.in": test.input, f"{folder}/{name}.ans": test.answer})
            index += [f"{name},{case},{next(ids)}" for case in range(1, size + 1)]
        self.write({"puzzles.csv": lines(*index)})
        return names

    def validator(self, if_valid: int) -> str:
        summary = f"Exits with {if_valid} if the test on standard input keeps to the statement."
        most_work = self.problem.most_work
        return self._program(summary, programs.validate, most_work=most_work, if_valid=if_valid)

    def checker(self) -> str:
        return self._program("Accepts any right answer.", programs.check, mark=self.problem.mark)

    def accepted_solution(self) -> str:
        return self._program("An accepted solution.", programs.answer_rightly)

    def wrong_solution(self) -> str:
        summary = "A solution that is wrong in every case."
        return self._program(summary, programs.answer_wrongly, spoil=self.problem.spoil)

    def _program(self, summary: str, main: Callable[..., None], **given: Any) -> str:
        problem = self.problem
        summary = f"{problem.titles['en']}. {summary}"
        return program(summary, main, read=problem.read, solve=problem.solve, **given)


@contextmanager
def gathering(
    export: ExportContext, folder: Path, write: Callable[[Package], None]
) -> Iterator[AddPuzzle]:
    """A format's writer, which sorts the puzzles into packages and then has each one written."""
    packages: dict[str, Package] = {}
    with ExitStack() as spools:

        def add(stored: StoredPuzzle) -> None:
            posed = _posed(export, stored)
            problem, work = posed.problem, _work_for(posed)
            if problem.name not in packages:
                spool = spools.enter_context(tempfile.TemporaryFile(dir=folder))
                packages[problem.name] = Package(problem, folder / problem.name, spool)
            packages[problem.name].add(stored.id, posed, work)

        yield add
        for package in packages.values():
            write(package)


def cases_per_test(work: Sequence[int], most_work: int) -> list[int]:
    """Cut the cases, in order, into tests: as small as can be in the usual number of tests."""

    def cut(most_cases: int) -> list[int]:
        sizes: list[int] = []
        room = 0
        for needed in work:
            if not sizes or sizes[-1] == most_cases or needed > room:
                sizes.append(0)
                room = most_work
            sizes[-1] += 1
            room -= needed
        return sizes

    too_small = bisect_left(range(1, MOST_CASES), True, key=lambda n: len(cut(n)) <= USUAL_TESTS)
    return cut(too_small + 1)


def _posed(export: ExportContext, stored: StoredPuzzle) -> Posed:
    checked = export.checked(stored)
    if checked.engine.as_problem is None:
        raise SkippedError(f"The kind {checked.engine.kind} poses no problem for a judge.")
    try:
        return checked.engine.as_problem(checked.puzzle, checked.record["solution"])
    except NoProblemError as error:
        raise SkippedError(str(error)) from None


def _work_for(posed: Posed) -> int:
    """Run the accepted solution, so that no test is one that it fails or is too slow for."""
    problem = posed.problem
    beyond = f"It is beyond the limits of the problem {problem.name}."
    try:
        case, solved = _solved(problem, posed.case)
    except InvalidInputError as error:
        raise SkippedError(f"{beyond} {error}") from None
    if solved.work > problem.most_work:
        raise SkippedError(f"{beyond} It would take too long to solve.")
    found, stored = (
        problem.mark(case, Output(each.encode())) for each in (solved.answer, posed.answer)
    )
    if found != stored:
        raise SkippedError("The stored solution is not as short as it claims to be.")
    return solved.work


def _solved(problem: Problem[Any], text: str) -> tuple[object, Solved]:
    source = Input(text.encode())
    case = problem.read(source)
    source.end()
    return case, problem.solve(case)


def _test(cases: Sequence[str], answers: Sequence[str]) -> Test:
    return Test(lines(len(cases)) + "".join(cases), lines(*answers))
