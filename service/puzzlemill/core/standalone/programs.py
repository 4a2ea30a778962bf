"""The main function of each program in a package. Each is given a problem's own functions."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from puzzlemill.core.standalone.reading import (
    MOST_OUTPUT_BYTES,
    Input,
    InvalidInputError,
    Output,
    WrongAnswerError,
    require,
)

Case = TypeVar("Case")

MOST_CASES = 1000

# The exit statuses of the Kattis problem format.
ACCEPTED, REJECTED = 42, 43


class Solved(NamedTuple):
    answer: str
    work: int
    """What the case adds to the total that the statement limits for each file."""


def read_cases(source: Input, read: Callable[[Input], Case]) -> list[Case]:
    cases = [read(source) for _ in range(source.number("The number of cases", 1, MOST_CASES))]
    source.end()
    return cases


def answer_rightly(read: Callable[[Input], Case], solve: Callable[[Case], Solved]) -> None:
    for case in read_cases(Input(sys.stdin.buffer.read()), read):
        sys.stdout.buffer.write(f"{solve(case).answer}\n".encode())


def answer_wrongly(
    read: Callable[[Input], Case], solve: Callable[[Case], Solved], spoil: Callable[[str], str]
) -> None:
    for case in read_cases(Input(sys.stdin.buffer.read()), read):
        sys.stdout.buffer.write(f"{spoil(solve(case).answer)}\n".encode())


def validate(
    read: Callable[[Input], Case], solve: Callable[[Case], Solved], most_work: int, if_valid: int
) -> None:
    """Test the standard input. Solving it proves that each case has an answer."""
    try:
        work = 0
        for case in read_cases(Input(sys.stdin.buffer.read()), read):
            work += solve(case).work
            require(work <= most_work, f"The cases are over the file's total of {most_work:,}.")
    except InvalidInputError as error:
        print(error, file=sys.stderr)
        sys.exit(REJECTED)
    sys.exit(if_valid)


def check(
    read: Callable[[Input], Case],
    mark: Callable[[Case, Output], int],
    solve: Callable[[Case], Solved],
) -> None:
    """Run as `checker INPUT KEY FEEDBACK_FOLDER < OUTPUT`."""
    test, key, feedback = map(Path, sys.argv[1:4])
    cases = read_cases(Input(test.read_bytes()), read)
    # A test that one contestant sends to challenge another comes with an empty key.
    answers = Output(key.read_bytes() or "\n".join(solve(case).answer for case in cases).encode())
    least_costs = [mark(case, answers) for case in cases]
    try:
        mark_all(cases, least_costs, mark, Output(sys.stdin.buffer.read(MOST_OUTPUT_BYTES + 1)))
    except WrongAnswerError as error:
        (feedback / "judgemessage.txt").write_text(f"{error}\n", "utf-8")
        sys.exit(REJECTED)
    sys.exit(ACCEPTED)


def mark_all(
    cases: list[Case], least_costs: list[int], mark: Callable[[Case, Output], int], output: Output
) -> None:
    for number, (case, least) in enumerate(zip(cases, least_costs), 1):
        try:
            if mark(case, output) > least:
                raise WrongAnswerError("The answer keeps the rules, but there is a shorter one.")
        except WrongAnswerError as error:
            raise WrongAnswerError(f"Case {number}: {error}") from None
    output.end()
