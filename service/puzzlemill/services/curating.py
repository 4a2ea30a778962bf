"""An editor's work on a bank: retiring puzzles, bringing them back, and correcting clues."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated

from pydantic import Field, field_validator

from puzzlemill.bank import curating as edits
from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank.banks import BankSnapshot, get_bank
from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.messages import with_options
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.text import printable, some_of
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.conditions import Condition
from puzzlemill.generation.selection import MAX_VALUES, Filters, Selection
from puzzlemill.services.banks import require_bank
from puzzlemill.services.puzzles import StoredPuzzle, get_puzzle, intact
from puzzlemill.services.steps import Progress, Steps
from puzzlemill.services.store import Store
from puzzlemill.words.finding import ListOptions, find_list
from puzzlemill.words.word_list import MAX_CLUE

_CORRECTED_AT_ONCE = 200


class Chosen(Filters):
    """The puzzles that have one of the ids, and that pass the filters.

    Without `ids`, the filters alone choose. An empty list of ids chooses no puzzle.
    """

    ids: Annotated[list[str], Field(max_length=MAX_VALUES)] = Field(
        default_factory=list, description="Only these puzzles."
    )


class NewClue(Filters):
    """A clue for one word, in every selected puzzle that has the word."""

    answer: str = Field(min_length=1, max_length=MAX_CLUE, description="The word or phrase.")
    clue: str = Field(description="Its clue, on one line.")

    @field_validator("clue")
    @classmethod
    def _is_a_line(cls, clue: str) -> str:
        if not clue.strip():
            raise InputError("A clue cannot be empty.", "clue")
        if len(clue) > MAX_CLUE:
            raise InputError(f"A clue has at most {MAX_CLUE:,} characters.", "clue")
        if clue != printable(clue):
            raise InputError("A clue is one line, with no tabs or control characters.", "clue")
        return clue


@result
@dataclass(frozen=True)
class Edited:
    changed: int
    """How many puzzles changed. Those that were so already are not counted."""
    warnings: list[MessageText] = field(default_factory=list)


def set_retired(store: Store, bank: str, chosen: Chosen, retired: bool) -> Edited:
    """Withdraw puzzles, or bring them back. An unknown id stops it before anything changes."""
    has_ids = "ids" in chosen.model_fields_set
    if not has_ids and not chosen.conditions:
        lack = with_options("Say which puzzles: give ids, {kind}, {difficulty} or {where}.")
        raise InputError(lack, "ids")
    require_bank(store, bank)
    ids = [get_puzzle(store, bank, each).id for each in chosen.ids]
    by_id = [Condition("id", "=", tuple(ids))] if has_ids else []
    conditions = [*by_id, *chosen.conditions]
    return Edited(store.database.write(edits.set_retired, bank, conditions, retired))


def set_one_retired(store: Store, bank: str | None, puzzle_id: str, retired: bool) -> StoredPuzzle:
    """Retire one puzzle, or bring it back. Its bank need only be named if several hold it."""
    stored = get_puzzle(store, bank, puzzle_id)
    if bank is None and len(names := store.database.read(puzzle_rows.banks_holding, stored.id)) > 1:
        raise InputError(f"Say which bank is meant: {some_of(names)}.", "bank")
    set_retired(store, stored.bank, Chosen(ids=[stored.id]), retired)
    return stored._replace(retired=retired)


def correct_clues(
    store: Store, bank: str, words: object, options: ListOptions, filters: Filters
) -> Steps[Progress, Edited]:
    """Store a word list's clues for every selected puzzle that has their words.

    It commits a few puzzles at a time, and running it again finishes what was interrupted.
    """
    require_bank(store, bank)
    with collected_warnings() as warnings, attributed_to("clues"):
        entries = find_list(words, store.sources, options).entries
    clues = {entry.answer: entry.clue for entry in entries if entry.clue}
    if not clues:
        raise InputError("The list has words but no clues, so it corrects nothing.", "clues")
    edited = yield from _store_clues(store, bank, clues, filters)
    return Edited(edited.changed, [*warnings, *edited.warnings])


def set_clue(store: Store, bank: str, new: NewClue) -> Steps[Progress, Edited]:
    """Store one clue exactly as it was given, whereas reading a list tidies its clues."""
    return _store_clues(store, bank, {new.answer: new.clue}, new)


def _store_clues(
    store: Store, bank: str, clues: Mapping[str, str], filters: Filters
) -> Steps[Progress, Edited]:
    snapshot, warnings = store.database.read(get_bank, bank), list[str]()
    with_clues = ",".join(kind for kind in kinds() if engine_for(kind).reclue)
    selection = Selection.narrowing(filters, f"kind={with_clues}")
    found = puzzle_rows.stored_puzzles(store.database, snapshot, selection)
    changed, used = 0, set[str]()
    while some := list(islice(found, _CORRECTED_AT_ONCE)):
        with collected_warnings() as damage:
            changed += _correct(store, snapshot, some, clues, used)
        warnings += damage
        yield Progress(some[-1].position, snapshot.size)
    if unused := [answer for answer in clues if answer not in used]:
        warnings.append(f"No selected puzzle has these corrected words: {some_of(unused)}.")
    return Edited(changed, warnings)


def _correct(
    store: Store,
    snapshot: BankSnapshot,
    puzzles: Iterable[StoredPuzzle],
    clues: Mapping[str, str],
    used: set[str],
) -> int:
    """Correct these puzzles and return how many changed. `used` gains each corrected answer.

    The new clues are worked out with no lock held, and again if another editor got in between.
    """

    def corrected(stored: StoredPuzzle) -> tuple[StoredPuzzle, dict[str, str]]:
        checked = CheckedPuzzle(stored.record(), one_of_many=True)
        checked.correct_clues(clues)
        return stored, checked.corrected_clues

    changes = {}
    for stored, new in intact(puzzles, corrected):
        used.update(new)
        if new != (stored.corrected_clues or {}):
            changes[stored.position] = stored.corrected_clues, new
    if not changes:
        return 0
    outdated = store.database.write(edits.correct_clues, snapshot, changes)
    again = store.database.read(puzzle_rows.read_all, snapshot, outdated)
    return len(changes) - len(outdated) + _correct(store, snapshot, again, clues, used)
