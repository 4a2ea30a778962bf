"""Stored puzzles: listing them, finding one, retiring it and replaying it."""

from collections.abc import Iterator
from dataclasses import dataclass

from puzzlemill.bank import banks as bank_rows
from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank.puzzles import StoredPuzzle as StoredPuzzle
from puzzlemill.core.errors import InputError, NotFoundError
from puzzlemill.core.record import Difficulty, Record
from puzzlemill.core.results import result
from puzzlemill.core.text import some_of
from puzzlemill.generation.replay import Replayer
from puzzlemill.generation.selection import Selection
from puzzlemill.services.store import Store


@dataclass(frozen=True)
class PuzzlePage:
    puzzles: list[StoredPuzzle]
    """In position order. Only an empty page means that there are no more for now."""
    next: int
    """The `after` of the next page."""


@result
@dataclass(frozen=True)
class PuzzleSummary:
    position: int
    id: str
    kind: str
    generator: str
    surface: str
    rows: int
    cols: int
    difficulty: Difficulty
    score: int
    retired: bool


def list_puzzles(store: Store, bank: str, selection: Selection) -> Iterator[StoredPuzzle]:
    """Those that the bank holds now, read a page at a time. A bank with no job yet has none."""
    snapshot = store.database.read(bank_rows.find_bank, bank)
    return puzzle_rows.stored_puzzles(store.database, snapshot, selection) if snapshot else iter(())


def page_of_puzzles(store: Store, bank: str, selection: Selection, most: int) -> PuzzlePage:
    """The first few of the selection: up to `most`, and fewer if they are large."""
    snapshot = store.database.read(bank_rows.get_bank, bank)
    found = store.database.read(puzzle_rows.page, snapshot, selection, selection.after, most)
    return PuzzlePage(found, found[-1].position if found else max(selection.after, snapshot.size))


def summarise(stored: StoredPuzzle) -> PuzzleSummary:
    record = stored.record()
    puzzle, grade = record["puzzle"], record["grade"]
    return PuzzleSummary(
        position=stored.position,
        id=record["id"],
        kind=record["kind"],
        generator=record["recipe"]["generator"],
        surface=puzzle["surface"],
        rows=puzzle["rows"],
        cols=puzzle["cols"],
        difficulty=grade["difficulty"],
        score=grade["score"],
        retired=stored.retired,
    )


def find_puzzle(store: Store, bank: str | None, puzzle_id: str) -> StoredPuzzle | None:
    """With no bank named, from the oldest bank that holds it."""
    return store.database.read(puzzle_rows.find_puzzle, bank, puzzle_id)


def get_puzzle(store: Store, bank: str | None, puzzle_id: str) -> StoredPuzzle:
    """Like `find_puzzle`, but its error names any other bank that holds the puzzle."""
    if stored := find_puzzle(store, bank, puzzle_id):
        return stored
    if bank is None:
        raise NotFoundError(f"There is no puzzle {puzzle_id!r:.60}.", "id")
    others = store.database.read(puzzle_rows.banks_holding, puzzle_id)
    elsewhere = f" It is in the bank {others[0]!r}." if others else ""
    raise NotFoundError(f"The bank {bank!r} has no puzzle {puzzle_id!r:.60}.{elsewhere}", "id")


def retire_puzzle(store: Store, bank: str | None, puzzle_id: str) -> StoredPuzzle:
    """Withdraw a puzzle from exports. The bank must be named if several hold the puzzle."""
    stored = get_puzzle(store, bank, puzzle_id)
    if bank is None and len(names := store.database.read(puzzle_rows.banks_holding, stored.id)) > 1:
        raise InputError(f"Say which bank to retire it from: {some_of(names)}.", "bank")
    store.database.write(puzzle_rows.retire, stored)
    return stored._replace(retired=True)


def replay_puzzle(store: Store, stored: StoredPuzzle) -> Record:
    """Make it again from its recipe. Raises `MismatchError` if the two differ."""
    return Replayer(store.sources).confirm(stored.record())
