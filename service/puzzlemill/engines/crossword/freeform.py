"""The `freeform` generator: the words of a list, laid out to cross wherever they can."""

import logging
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import isqrt
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.record import BANDS, Band
from puzzlemill.core.stream import Stream, below, new_stream
from puzzlemill.core.surface import MIN_GLUED_SIDE, Surface
from puzzlemill.core.text import counted, quoted, some_of
from puzzlemill.engines.crossword.grader import word_count_for
from puzzlemill.engines.crossword.layout import lay_out
from puzzlemill.engines.crossword.model import MAX_SIDE, Crossword, Filled, crossword_of
from puzzlemill.engines.crossword.params import CrosswordParams, picked
from puzzlemill.engines.crossword.pool import (
    draw_words,
    have_few_crossings,
    largest_family,
    letters_in,
)
from puzzlemill.engines.crossword.slots import Slot, room_on, slot_from
from puzzlemill.engines.crossword.solver import misfit, refill
from puzzlemill.words.bundled import bundled_with
from puzzlemill.words.word_list import Entry

MAX_WORDS = 500

# A longer list is a dictionary to draw from, not the words of one puzzle.
_WHOLE_LIST_UP_TO = 200
_USUAL_DRAW = 20
_TRIES = 60
# A try that leaves words out has spent its whole effort, where the others stop early.
_COSTLY_TRIES = 4
_SIZE_TRIALS = 4
# A round takes about as long as there are words, so these are rounds times words.
_USUAL_WORK = 500_000
_TRIAL_WORK = 60_000
_MINUTES_WORK = 120_000_000

log = logging.getLogger(__name__)


def _number_or_band(value: object) -> object:
    is_number = isinstance(value, int | str) and str(value).removeprefix("-").isdecimal()
    if value is None or value in BANDS or is_number:
        return value
    raise InputError(f"word_count is a number or a band ({', '.join(BANDS)}), not {quoted(value)}.")


class FreeformParams(CrosswordParams):
    rows: int = picked(MAX_SIDE, "Height in cells. By default compact.", ge=1, le=MAX_SIDE)
    cols: int = picked(MAX_SIDE, "Width in cells. By default compact.", ge=1, le=MAX_SIDE)
    word_count: Annotated[int | Band | None, BeforeValidator(_number_or_band)] = Field(
        None,
        description=f"How many words to draw: by default all, or {_USUAL_DRAW} from a list of over "
        f"{_WHOLE_LIST_UP_TO}. A band's name draws as many as suit it.",
    )
    require_all: bool = Field(False, description="Keep only puzzles with every word placed.")
    cross_seam: bool = Field(True, description="On a glued surface, run a word over a seam.")
    effort: int = picked(
        25_000,
        "Rounds of search after the first, greedy pass. By default thousands.",
        ge=0,
        le=1_000_000,
    )

    @property
    def count(self) -> int:
        """The number of words asked for in each puzzle."""
        size = len(self.words.entries)
        if isinstance(self.word_count, str):
            return min(word_count_for(self.word_count, self.pool), len(self.pool), MAX_WORDS)
        if self.word_count is None:
            is_one_puzzle = size <= (MAX_WORDS if self.require_all else _WHOLE_LIST_UP_TO)
            return size if is_one_puzzle else min(_USUAL_DRAW, len(self.pool))
        return self.word_count

    @property
    def placeable(self) -> int:
        return min(self.count, len(self.pool))

    @property
    def takes_all(self) -> bool:
        return self.count == len(self.words.entries)

    @property
    def over_seam(self) -> bool:
        return self.cross_seam and self.board.wraps_across

    @cached_property
    def pool(self) -> Sequence[Entry]:
        """The words that have a chance of being placed."""
        longest = int(room_on(self.board).longest.max())
        return largest_family(self.words, min(longest, self.words.longest))

    def picks(self) -> dict[str, Any]:
        self.refuse_if_hopeless()
        board = _compact_board(self, tuple(sorted({"rows", "cols"} - self.model_fields_set)))
        picks = {"word_count": self.count, "rows": board.rows, "cols": board.cols}
        if "effort" not in self.model_fields_set:
            picks["effort"] = min(self.effort, _USUAL_WORK // self.count)
        return picks

    def refuse_if_hopeless(self) -> None:
        if not self.pool:
            raise InputError(f"No word can be placed. {some_of(self._outcasts(), ' ')}", "words")
        if not 1 <= self.count <= MAX_WORDS:
            raise InputError(
                f"word_count must be from 1 to {MAX_WORDS}, not {self.count}.", "word_count"
            )
        if self.count > len(self.pool) and not self.takes_all:
            raise InputError(
                f"word_count is {self.count}, but the list has only "
                f"{counted(len(self.pool), 'word')} that can be placed together.",
                "word_count",
            )
        if self.require_all and self.count > len(self.pool):
            raise InputError(
                f"Not every word can be placed. {some_of(self._outcasts(), ' ')}", "require_all"
            )
        if self.require_all:
            letters = sum(sorted(entry.length for entry in self.pool)[: self.count])
            if letters > 2 * self.board.size:
                raise InputError(
                    f"{self.count} words of {letters} letters cannot all fit in {self.rows} by "
                    f"{self.cols} cells. Leave out --rows and --cols to have a size picked.",
                    "rows",
                )
        if self.over_seam and not any(_can_open(self, entry) for entry in self.pool):
            raise InputError(
                f"No word is short enough to cross a seam of {self.rows} by {self.cols} cells. "
                "Enlarge the grid, or use --no-cross-seam.",
                "cross_seam",
            )

    def warn(self, given: set[str]) -> None:
        if self.takes_all:
            for reason in self._outcasts():
                log.warning("%s", reason)
        elif "word_count" not in given and not bundled_with(self.words.digest):
            log.warning(
                "Each puzzle draws %d of the list's %s. Use --word-count for another number.",
                self.count,
                counted(len(self.words.entries), "word"),
            )

    def changed(self, **changes: int) -> "FreeformParams":
        return self.model_construct(**{**self.values, **changes})

    def _outcasts(self) -> list[str]:
        """For each word that can never be placed, a sentence that says why."""
        pool, lonely = set(self.pool), "it shares no letter with the words that can be placed"
        return [
            f"{entry.word} is left out: {misfit(entry.length, self.board) or lonely}."
            for entry in self.words.entries
            if entry not in pool
        ]


def freeform(params: FreeformParams, stream: Stream) -> Crossword:
    failure = NoPuzzleError("no seam", "None of the drawn words can cross a seam.")
    costly_tries = 0
    for _ in range(_TRIES):
        if costly_tries == _COSTLY_TRIES:
            break
        filled, unplaced = _attempt(params, stream)
        costly_tries += 0 < len(filled) < params.placeable
        if not filled:
            continue
        crossword = crossword_of(params.board, params.words.writing, filled, unplaced=unplaced)
        if params.require_all and unplaced:
            failure = NoPuzzleError(
                "unplaced words",
                f"No layout held every word: the last left out {some_of(sorted(unplaced))}. "
                "Enlarge the grid, or raise --effort.",
            )
        elif params.unique and not refill(crossword)["unique"]:
            failure = NoPuzzleError("not unique", "The words fitted every layout in several ways.")
        else:
            return crossword
    raise failure


def patience(params: FreeformParams) -> int:
    tries = _COSTLY_TRIES if params.require_all or params.unique else 1
    work = tries * (params.count + 5) * (params.effort + 50)
    return max(3, min(2000, _MINUTES_WORK // work))


def _attempt(params: FreeformParams, stream: Stream) -> tuple[Filled, list[str]]:
    """A layout, which is empty if no drawn word can open it, and the words that it leaves out."""
    count = params.placeable
    is_sparse = have_few_crossings(params.pool[:: len(params.pool) // count])
    # Spare words stand in for any that will not go.
    spares = 2 * count if is_sparse else count // 4
    drawn = draw_words(params.pool, min(count + spares, len(params.pool)), stream)
    ordered = sorted(drawn[:count], key=lambda entry: -entry.length) + drawn[count:]
    filled = _place(params, ordered, count, stream)
    # The most that a sparse list can place may be one layout, which every seed would then find.
    is_rigid = is_sparse and params.takes_all and params.effort and len(filled) < count
    if is_rigid and (sacrifice := len(filled) // 10) and below(stream, 8):
        smaller = _place(params, ordered, len(filled) - sacrifice, stream)
        filled = smaller if len(smaller) == len(filled) - sacrifice else filled
    placed = {entry for _, entry in filled}
    asked = params.words.entries if params.takes_all else drawn
    unplaced = [entry.word for entry in asked if entry not in placed]
    return filled, unplaced[: params.count - len(filled)]


def _place(params: FreeformParams, entries: Sequence[Entry], wanted: int, stream: Stream) -> Filled:
    opener = next((entry for entry in entries if _can_open(params, entry)), None)
    if opener is None:
        return []
    ordered = sorted(entries, key=lambda entry: entry is not opener)
    words = [entry.cells for entry in ordered]
    slots = lay_out(params.board, words, wanted, params.effort, params.over_seam, stream)
    centred = _centred(params.board, list(slots.values()))
    return [(slot, ordered[word]) for word, slot in zip(slots, centred, strict=True)]


def _can_open(params: FreeformParams, entry: Entry) -> bool:
    """Whether a word can be laid first, which on a glued surface is over a seam."""
    surface, longest = params.board, room_on(params.board).longest
    glued = longest if surface.wraps_down else longest[:, 0]
    return not params.over_seam or entry.length <= int(glued.max())


def _centred(surface: Surface, slots: Sequence[Slot]) -> list[Slot]:
    """The same layout, slid to the middle between whichever edges are not glued or mirrored."""
    rows, cols = zip(*(surface.cell(cell) for slot in slots for cell in slot.cells), strict=True)
    down = (surface.rows - 1 - min(rows) - max(rows)) // 2
    right = (surface.cols - 1 - min(cols) - max(cols)) // 2
    shift = surface.index(
        (0 if surface.twisted or surface.wraps_down else down, 0 if surface.wraps_across else right)
    )
    return [slot_from(surface, slot.cells[0] + shift, slot.way, len(slot.cells)) for slot in slots]


@lru_cache(maxsize=32)
def _compact_board(draft: FreeformParams, free_sides: tuple[str, ...]) -> Surface:
    """The smallest board on which a few trials each place as many words as on a roomy one."""
    if not free_sides:
        return draft.board
    count = draft.placeable
    letters = letters_in(draft.pool) * count // len(draft.pool)
    longest = max(entry.length for entry in draft.pool) if draft.takes_all else 0

    def side_for(cells: int) -> int:
        other_side = draft.cols if free_sides == ("rows",) else draft.rows
        side = isqrt(cells) if len(free_sides) == 2 else cells // other_side
        return max(MIN_GLUED_SIDE, min(MAX_SIDE, side))

    def placed(side: int, seed: int) -> int:
        sides = dict.fromkeys(free_sides, side)
        trial = draft.changed(word_count=draft.count, effort=_TRIAL_WORK // count, **sides)
        return len(_attempt(trial, new_stream(seed))[0]) if len(trial.pool) >= count else 0

    # A short list gets more cells than it needs, as room for many different layouts.
    side = side_for(max(letters * 3 // 2, min(letters * 4, letters + 100)))
    roomy = min(MAX_SIDE, max(side_for(letters * 6 + 50), longest + 2))
    target = max(placed(roomy, seed) for seed in range(_SIZE_TRIALS))
    enough = all if target == count else any
    while side < roomy and not enough(placed(side, seed) >= target for seed in range(_SIZE_TRIALS)):
        side += 1 + side // 20
    return draft.changed(**dict.fromkeys(free_sides, min(side, roomy))).board
