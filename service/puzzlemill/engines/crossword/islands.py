"""Adding the words that a connected layout leaves out, as islands.

This is ruin and recreate, as in `layout`, but a word that can cross nothing takes the free spot
that keeps the sheet most compact. A layout is judged first by its words, then by how few islands
it has, and last by its looks: islands that meet at a corner, and the size of the whole.
"""

from collections.abc import Sequence

import numpy as np

from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import DOWN, EDGE, LEFT, RIGHT, Neighbours, Surface
from puzzlemill.engines.crossword.layout import (
    BOTH_WAYS,
    CLASH,
    NOWHERE,
    Grid,
    Task,
    best_spot,
    clear,
    crossings_at,
    draw_threshold,
    lay,
    prepare,
    shuffle_unplaced_first,
    slide,
    slots_at,
)
from puzzlemill.engines.crossword.model import Filled
from puzzlemill.engines.crossword.slots import Numbers
from puzzlemill.words.word_list import Entry

_MOST_DROPPED = 4
_ROUNDS_A_SLIDE = 8
_EFFORT_A_ROUND = 5
"""A round here takes about as long as this many of `layout`'s."""
_FREE_SPOT_NOISE = 6

_WORD_SCORE = 40
_ISLAND_COST = 16
_CORNER_COST = 6
_SIDE_COST = 2


def add_islands(
    surface: Surface,
    filled: Filled,
    added: Sequence[Entry],
    effort: int,
    over_seam: bool,
    stream: Stream,
) -> Filled:
    """A layout of the words of `filled` and as many of `added` as there is room for."""
    entries = [*(entry for _, entry in filled), *sorted(added, key=lambda entry: -entry.length)]
    task, grid = prepare(surface, [entry.cells for entry in entries], len(entries), over_seam)
    spots = [slot.cells[0] * 2 + slot.way for slot, _ in filled] + [NOWHERE] * len(added)
    best = _search(task, grid, np.array(spots), surface.cols, effort // _EFFORT_A_ROUND, stream)
    return [(slot, entries[word]) for word, slot in slots_at(surface, task, best).items()]


def tidiness(surface: Surface, filled: Filled) -> tuple[int, int]:
    """Greater for fewer islands, and then for fewer corners at which two of them meet."""
    letters = np.zeros(surface.size + 1, np.int64)
    letters[[cell for slot, _ in filled for cell in slot.cells]] = 1
    islands, corners = _count_islands(surface.neighbours, letters)
    return -islands, -corners


@kernel
def _search(
    task: Task, grid: Grid, spots: Numbers, cols: int, rounds: int, stream: Stream
) -> Numbers:
    """The spots of the best layout found, starting from `spots`."""
    order = np.arange(len(spots))
    most = _recreate(task, grid, spots, order, cols, stream)
    current, best = grid.spots.copy(), grid.spots.copy()
    score = best_score = _score(task, grid, cols)
    for _ in range(rounds):
        spots = current.copy()
        if below(stream, _ROUNDS_A_SLIDE) == 0:
            slide(task, spots, below(stream, 4))
        shuffle(stream, order)
        for word in order[: 1 + below(stream, _MOST_DROPPED)]:
            spots[word] = NOWHERE
        shuffle_unplaced_first(order, current, stream)
        placed = _recreate(task, grid, spots, order, cols, stream)
        new_score = _score(task, grid, cols)
        if _keeps_seam(task, grid) and new_score >= score - draw_threshold(stream):
            current, score = grid.spots.copy(), new_score
            if placed > most or (placed == most and score > best_score):
                best, most, best_score = current, placed, score
    return best


@inner_kernel
def _recreate(
    task: Task, grid: Grid, spots: Numbers, order: Numbers, cols: int, stream: Stream
) -> int:
    """Lay the words that have spots and then the others, and count those in the grid."""
    clear(grid)
    placed, growing = 0, True
    # Two words may lie side by side only once the word that crosses both is down.
    while growing:
        growing = False
        for word, spot in enumerate(spots):
            is_waiting = spot != NOWHERE and grid.spots[word] == NOWHERE
            if is_waiting and crossings_at(task, grid, word, spot) != CLASH:
                lay(task, grid, word, spot)
                placed, growing = placed + 1, True
    for word in order:
        if grid.spots[word] == NOWHERE:
            spot = best_spot(task, grid, word, True, stream)
            if spot == NOWHERE:
                spot = _free_spot(task, grid, word, cols, stream)
            if spot != NOWHERE:
                lay(task, grid, word, spot)
                placed += 1
    return placed


@inner_kernel
def _free_spot(task: Task, grid: Grid, word: int, cols: int, stream: Stream) -> int:
    """A spot near the middle of the board where a word touches nothing, if there is one."""
    rows, length = len(task.neighbours) // cols, task.lengths[word]
    best, least = NOWHERE, 1 << 30
    for spot in range(len(task.longest)):
        row, col, way = spot // 2 // cols, spot // 2 % cols, spot & 1
        cost = abs(2 * row + (length - 1) * way + 1 - rows)
        cost += abs(2 * col + (length - 1) * (1 - way) + 1 - cols)
        if cost < least and crossings_at(task, grid, word, spot) != CLASH:
            cost += below(stream, _FREE_SPOT_NOISE) + rows * _corners_touched(
                task, grid, word, spot
            )
            if cost < least:
                best, least = spot, cost
    return best


@inner_kernel
def _corners_touched(task: Task, grid: Grid, word: int, spot: int) -> int:
    """How many letters lie diagonally off the ends of a word."""
    after, way = spot >> 1, spot & 1
    before = task.neighbours[after, way ^ 2]
    for _ in range(task.lengths[word]):
        after = task.neighbours[after, way]
    touched = 0
    for end in (np.int64(before), np.int64(after)):
        if end != EDGE:
            touched += grid.letters[task.neighbours[end, way ^ 1]] != 0
            touched += grid.letters[task.neighbours[end, way ^ 3]] != 0
    return touched


@inner_kernel
def _keeps_seam(task: Task, grid: Grid) -> bool:
    """Whether a word runs over a seam, or none is asked to."""
    keeps = False
    for word, spot in enumerate(grid.spots):
        keeps |= spot != NOWHERE and task.lengths[word] > task.unbroken[spot]
    return keeps


@kernel
def _score(task: Task, grid: Grid, cols: int) -> int:
    islands, corners = _count_islands(task.neighbours, grid.letters)
    score = -_ISLAND_COST * islands - _CORNER_COST * corners
    for spot in grid.spots:
        score += _WORD_SCORE * (spot != NOWHERE)
    top, left, bottom, right = len(grid.ways), cols, 0, 0
    for cell, ways in enumerate(grid.ways):
        if ways:
            score += ways == BOTH_WAYS
            top, bottom = min(top, cell // cols), cell // cols
            left, right = min(left, cell % cols), max(right, cell % cols)
    height, width = bottom - top, right - left
    return score - _SIDE_COST * (height + width + max(height, width))


@kernel
def _count_islands(neighbours: Neighbours, letters: Numbers) -> tuple[int, int]:
    """The number of islands, by flood fill, and of the corners at which two islands meet."""
    labels, stack = np.zeros(len(letters), np.int64), np.empty(len(letters), np.int64)
    islands = corners = 0
    for first in range(len(neighbours)):
        if letters[first] and not labels[first]:
            islands += 1
            labels[first], stack[0], height = islands, first, 1
            while height:
                height -= 1
                for cell in neighbours[stack[height]]:
                    if letters[cell] and not labels[cell]:
                        labels[cell], stack[height] = islands, cell
                        height += 1
    for cell in range(len(neighbours)):
        below_it = neighbours[cell, DOWN]
        if labels[cell] and below_it != EDGE:
            for side in (LEFT, RIGHT):
                corners += labels[neighbours[below_it, side]] not in (0, labels[cell])
    return islands, corners
