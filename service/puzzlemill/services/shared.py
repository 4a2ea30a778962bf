"""What a set's link opens: its puzzles, and hints and answers if its owner allows them.

Here a puzzle goes by its number in the set. Its id is never given, since an id opens the puzzle to
anyone for good, and would outlast the set's withdrawal.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from puzzlemill.bank import sets as set_rows
from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.puzzles import read_all
from puzzlemill.bank.sets import Member, StoredSet
from puzzlemill.core.errors import (
    DamagedRecordError,
    ForbiddenError,
    MismatchError,
    NotFoundError,
    attributed_to,
)
from puzzlemill.core.hints import AnyAnswer, Hint, HintRequest
from puzzlemill.core.language import Language
from puzzlemill.core.record import Difficulty
from puzzlemill.core.results import result
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.player_question import PlayerQuestion
from puzzlemill.services import playing
from puzzlemill.services.puzzles import StoredPuzzle
from puzzlemill.services.store import Store


@result
@dataclass(frozen=True)
class SetEntry:
    number: int
    """Its place in the set, from 1. A retired puzzle leaves a gap."""
    kind: str
    title: str
    difficulty: Difficulty
    hints: list[str]
    """The types of hint that may be asked for."""


@result
@dataclass(frozen=True)
class SetContents:
    title: str
    answers: bool
    """Whether answers may be asked for."""
    puzzles: list[SetEntry]


@result
@dataclass(frozen=True)
class AnswerKey:
    answer: AnyAnswer
    """A right answer, as `check` takes it."""


@dataclass(frozen=True)
class SharedPuzzle:
    number: int
    stored: StoredPuzzle
    gives_hints: bool
    gives_answers: bool


def contents(store: Store, secret: str, language: Language) -> SetContents:
    snapshot, stored = _opened(store, secret)
    members = store.database.read(set_rows.members, snapshot, stored)
    entries = [_entry(member, stored.hints, language) for member in members]
    return SetContents(stored.title, stored.answers, entries)


def puzzle_of_set(store: Store, secret: str, number: int) -> SharedPuzzle:
    snapshot, stored = _opened(store, secret)
    position = stored.positions[number - 1 : number] if number > 0 else []
    for found in store.database.read(read_all, snapshot, position):
        if not found.retired:
            return SharedPuzzle(number, found, stored.hints, stored.answers)
    raise NotFoundError("This set has no puzzle of that number, or no longer has it.", "number")


def question(puzzle: SharedPuzzle, language: Language) -> PlayerQuestion:
    return replace(playing.question(puzzle.stored.record(), language), id=str(puzzle.number))


def hint(puzzle: SharedPuzzle, request: HintRequest) -> Hint:
    if not puzzle.gives_hints:
        raise ForbiddenError("This set gives no hints.")
    with attributed_to("answer"):
        return CheckedPuzzle(puzzle.stored.record()).hint(request)


def answer_key(puzzle: SharedPuzzle) -> AnswerKey:
    if not puzzle.gives_answers:
        raise ForbiddenError("This set gives no answers.")
    return AnswerKey(CheckedPuzzle(puzzle.stored.record()).key())


@contextmanager
def damage_named_by(number: int) -> Iterator[None]:
    """Report a damaged record without its id."""
    try:
        yield
    except DamagedRecordError:
        fault = f"Puzzle {number} is damaged. The set's owner can mend it with `puzzlemill verify`."
        raise MismatchError(fault) from None


def _opened(store: Store, secret: str) -> tuple[BankSnapshot, StoredSet]:
    found = store.database.read(set_rows.set_with_secret, secret.lower())
    if found is None or not store.reaches(found[0].name):
        raise NotFoundError("No set has this link. Check that it was copied whole.", "secret")
    if found[1].withdrawn:
        raise NotFoundError("This set has been withdrawn. Ask its owner for a new link.", "secret")
    return found


def _entry(member: Member, gives_hints: bool, language: Language) -> SetEntry:
    """A kind whose plug-in is gone does not keep the others from being listed."""
    engine = engine_for(member.kind) if member.kind in kinds() else None
    title = engine.title_in(language) if engine else member.kind
    hints = list(engine.hints) if engine and gives_hints else []
    return SetEntry(member.number, member.kind, title, member.difficulty, hints)
