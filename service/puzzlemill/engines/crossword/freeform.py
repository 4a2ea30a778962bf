"""One try at a freeform crossword: drawing words and laying them out, on a board to suit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import isqrt

from puzzlemill.core.stream import Stream, below, new_stream
from puzzlemill.core.surface import MIN_GLUED_SIDE, Surface
from puzzlemill.engines.crossword.islands import add_islands, tidiness
from puzzlemill.engines.crossword.layout import lay_out
from puzzlemill.engines.crossword.model import MAX_SIDE, Filled
from puzzlemill.engines.crossword.pool import (
    draw_words,
    fitting_words,
    have_few_crossings,
    letters_in,
    pool_of,
)
from puzzlemill.engines.crossword.slots import Slot, room_on, slot_from
from puzzlemill.words.word_list import Entry, WordList

_SPARSE_DRAWS = 4
_SIZE_TRIALS = 4
_USUAL_ROUNDS = 25_000
_USUAL_WORK, _TRIAL_WORK = 500_000, 60_000
"""Rounds times words, since a round takes about as long as there are words."""


@dataclass(frozen=True)
class LayoutSpec:
    """All that decides a freeform layout, apart from the seed."""

    words: WordList
    board: Surface
    count: int
    effort: int
    over_seam: bool
    islands: bool = False

    @cached_property
    def pool(self) -> Sequence[Entry]:
        return (fitting_words if self.islands else pool_of)(self.words, self.board)

    @property
    def placeable(self) -> int:
        return min(self.count, len(self.pool))

    @property
    def takes_all(self) -> bool:
        return self.count == len(self.words.entries)

    def can_open(self, entry: Entry) -> bool:
        """Whether a word can be laid first, which on a glued surface is over a seam."""
        longest = room_on(self.board).longest
        glued = longest if self.board.wraps_down else longest[:, 0]
        return not self.over_seam or entry.length <= int(glued.max())


def usual_effort(count: int) -> int:
    return min(_USUAL_ROUNDS, _USUAL_WORK // count)


def attempt(layout_spec: LayoutSpec, stream: Stream) -> tuple[Filled, list[str]]:
    """A layout (empty if no drawn word can be laid first) and the words that it leaves out."""
    if layout_spec.islands:
        return _attempt_with_islands(layout_spec, stream)
    is_sparse = have_few_crossings(
        layout_spec.pool[:: len(layout_spec.pool) // layout_spec.placeable]
    )
    tries = []
    # Some draws from a sparse list share too few letters to be laid on any board.
    for _ in range(_SPARSE_DRAWS if is_sparse and not layout_spec.takes_all else 1):
        tries.append(_draw_and_place(layout_spec, is_sparse, stream))
        if len(tries[-1][0]) == layout_spec.placeable:
            break
    return max(tries, key=lambda each: len(each[0]))


def _attempt_with_islands(layout_spec: LayoutSpec, stream: Stream) -> tuple[Filled, list[str]]:
    """The fullest connected layout that can be found, with the other words added to it."""
    filled, _ = attempt(replace(layout_spec, islands=False), stream)
    filled = filled or _place(replace(layout_spec, effort=0), layout_spec.pool, 1, stream)
    placed = {entry for _, entry in filled}
    others = [entry for entry in layout_spec.pool if entry not in placed]
    added = draw_words(others, layout_spec.placeable - len(filled), stream)
    if filled and added:
        board, rounds = layout_spec.board, layout_spec.effort
        slots, entries = zip(
            *add_islands(board, filled, added, rounds, layout_spec.over_seam, stream), strict=True
        )
        filled = list(zip(_centred(board, slots), entries, strict=True))
    asked = layout_spec.words.entries if layout_spec.takes_all else [*placed, *added]
    return filled, sorted(entry.word for entry in set(asked) - {entry for _, entry in filled})


def _draw_and_place(
    layout_spec: LayoutSpec, is_sparse: bool, stream: Stream
) -> tuple[Filled, list[str]]:
    count = layout_spec.placeable
    # Spare words stand in for any that will not go.
    spares = 2 * count if is_sparse else count // 4
    drawn = draw_words(layout_spec.pool, min(count + spares, len(layout_spec.pool)), stream)
    ordered = sorted(drawn[:count], key=lambda entry: -entry.length) + drawn[count:]
    filled = _place(layout_spec, ordered, count, stream)
    # The most that a sparse list can place may be one layout, which every seed would then find.
    has_one_best = (
        is_sparse and layout_spec.takes_all and layout_spec.effort and len(filled) < count
    )
    if has_one_best and (given_up := len(filled) // 10) and below(stream, 8):
        smaller = _place(layout_spec, ordered, len(filled) - given_up, stream)
        filled = smaller if len(smaller) == len(filled) - given_up else filled
    placed = {entry for _, entry in filled}
    asked = layout_spec.words.entries if layout_spec.takes_all else drawn
    unplaced = [entry.word for entry in asked if entry not in placed]
    return filled, unplaced[: layout_spec.count - len(filled)]


def _place(
    layout_spec: LayoutSpec, entries: Sequence[Entry], wanted: int, stream: Stream
) -> Filled:
    opener = next((entry for entry in entries if layout_spec.can_open(entry)), None)
    if opener is None:
        return []
    ordered = sorted(entries, key=lambda entry: entry is not opener)
    words = [entry.cells for entry in ordered]
    slots = lay_out(
        layout_spec.board, words, wanted, layout_spec.effort, layout_spec.over_seam, stream
    )
    centred = _centred(layout_spec.board, list(slots.values()))
    return [(slot, ordered[word]) for word, slot in zip(slots, centred, strict=True)]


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
def compact_board(layout_spec: LayoutSpec, free_rows: bool, free_cols: bool) -> Surface:
    """The smallest board on which a few trials each do as well as on a roomy one."""
    if not (free_rows or free_cols):
        return layout_spec.board
    count, rows, cols = layout_spec.placeable, layout_spec.board.rows, layout_spec.board.cols
    letters = letters_in(layout_spec.pool) * count // len(layout_spec.pool)
    longest = max(entry.length for entry in layout_spec.pool) if layout_spec.takes_all else 0

    def side_for(cells: int) -> int:
        side = isqrt(cells) if free_rows and free_cols else cells // (cols if free_rows else rows)
        return max(MIN_GLUED_SIDE, min(MAX_SIDE, side))

    def board_of(side: int) -> Surface:
        return Surface(
            layout_spec.board.name, side if free_rows else rows, side if free_cols else cols
        )

    def merit(side: int, seed: int) -> tuple[int, ...]:
        trial = replace(layout_spec, board=board_of(side), effort=_TRIAL_WORK // count)
        filled = attempt(trial, new_stream(seed))[0] if len(trial.pool) >= count else []
        return len(filled), *(tidiness(trial.board, filled) if trial.islands else ())

    # A short list gets more cells than it needs, as room for many different layouts.
    side = side_for(max(letters * 3 // 2, min(letters * 4, letters + 100)))
    roomy = min(MAX_SIDE, max(side_for(letters * 6 + 50), longest + 2))
    # With islands every trial must reach the target, so it is what every roomy trial reaches.
    target = (min if layout_spec.islands else max)(
        merit(roomy, seed) for seed in range(_SIZE_TRIALS)
    )
    enough = all if target[0] == count else any
    while side < roomy and not enough(merit(side, seed) >= target for seed in range(_SIZE_TRIALS)):
        side += 1 + side // 20
    return board_of(min(side, roomy))
