"""What a server's process does for players, one puzzle after another.

One small puzzle is checked sooner in plain Python than numba can load, but a compiled check is
thirty times as quick. So a process that keeps being asked about one kind readies that kind's
kernels in a thread, and goes on interpreting until they are ready.
"""

import threading
from collections import Counter
from contextlib import suppress

from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import PuzzlemillError, attributed_to
from puzzlemill.core.language import Language
from puzzlemill.core.record import Record
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.player_question import PlayerQuestion, question_of

# By then, interpreting has taken about half as long as loading numba does.
_COMPILE_AFTER = 100

_asked: Counter[str] = Counter()
_compiled: set[str] = set()


def question(record: Record, language: Language) -> PlayerQuestion:
    return question_of(_checked(record), language)


def mark(
    record: Record, answer: object, question: str | None, language: Language | None
) -> Verdict:
    """Mark an answer to the puzzle itself or, with `question`, to that type of quiz question."""
    with attributed_to("answer"):
        return _checked(record).check(answer, question, language)


def _checked(record: Record) -> CheckedPuzzle:
    kind = record["kind"]
    _asked[kind] += 1
    if _asked[kind] == _COMPILE_AFTER:
        threading.Thread(target=_compile, args=[record], daemon=True).start()
    return CheckedPuzzle(record, one_of_many=kind in _compiled)


def _compile(record: Record) -> None:
    """Any kernel that this record does not reach is compiled when another first needs it."""
    with suppress(PuzzlemillError):
        checked = CheckedPuzzle(record, one_of_many=True)
        checked.check(checked.key())
    _compiled.add(record["kind"])
