"""Laying words out so that they cross, by ruin and recreate (a large neighbourhood search).

A greedy pass lays the words in order, each where it crosses most. Each later round takes a few
words out, lays every word that is not in the grid in random order, and keeps the result unless it
is clearly worse. A word is laid only where `crossings_at` allows, so every layout is valid.

A spot is where a word starts and which way it runs, as `cell * 2 + way`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import EDGE, Neighbours, Surface
from puzzlemill.engines.crossword.slots import Numbers, Slot, room_on, slot_from

NOWHERE = -1
CLASH = -1
BOTH_WAYS = 0b11

_MOST_DROPPED = 3
_MOST_DETACHED = 6
_ROUNDS_A_SLIDE = 5
_MOST_EXTRA_ROUNDS = 1000
_FEWEST_TO_TIGHTEN = 15
# A letter scores 1.
_WORD_SCORE = 2
_CROSSING_SCORE = 2
_MEAN_THRESHOLD = 3


class Task(NamedTuple):
    words: Numbers
    """`words[word, place]` is a letter's number, from 1."""
    lengths: Numbers
    neighbours: Neighbours
    longest: Numbers
    """For each spot, the most letters that fit."""
    unbroken: Numbers
    """For each spot, the most letters that do not count as crossing a seam."""
    wanted: int


class Grid(NamedTuple):
    """Arrays of cells have one more at the end, always empty, which is where `EDGE` points."""

    letters: Numbers
    ways: Numbers
    """For each cell, a bit for each way in which a word runs through it."""
    last_with: Numbers
    """For each letter, the head of a chain of the cells that hold it."""
    earlier_with: Numbers
    spots: Numbers
    tried: Numbers
    """For each letter of each word, the head of its chain when the word was last tried."""


def lay_out(
    surface: Surface,
    words: Sequence[Sequence[str]],
    wanted: int,
    rounds: int,
    over_seam: bool,
    stream: Stream,
) -> dict[int, Slot]:
    """Slots for up to `wanted` of the words. The first must fit, over a seam if that is asked."""
    task, grid = prepare(surface, words, wanted, over_seam)
    openings = _openings(surface, task)
    opening, order = openings[below(stream, len(openings))], np.arange(len(words), dtype=np.int64)
    current, best, ruined = np.empty((3, len(words)), np.int64)
    _search(task, grid, opening, rounds, stream, order, current, best, ruined)
    return slots_at(surface, task, best)


def prepare(
    surface: Surface, words: Sequence[Sequence[str]], wanted: int, over_seam: bool
) -> tuple[Task, Grid]:
    """The arrays that a search works on. The grid is undefined until `clear` has run."""
    numbers: dict[str, int] = {}
    spelt = np.zeros((len(words), max(map(len, words))), np.int64)
    for row, word in zip(spelt, words, strict=True):
        row[: len(word)] = [numbers.setdefault(letter, len(numbers) + 1) for letter in word]
    longest, unbroken = (table.ravel() for table in room_on(surface))
    lengths = np.array([len(word) for word in words], np.int64)
    task = Task(spelt, lengths, surface.neighbours, longest, unbroken * over_seam, wanted)
    grid = Grid(
        letters=np.empty(surface.size + 1, np.int64),
        ways=np.empty(surface.size + 1, np.int64),
        last_with=np.empty(len(numbers) + 1, np.int64),
        earlier_with=np.empty(surface.size, np.int64),
        spots=np.empty_like(lengths),
        tried=np.empty_like(spelt),
    )
    return task, grid


def slots_at(surface: Surface, task: Task, spots: Numbers) -> dict[int, Slot]:
    """The slot of each word that has a spot, by the word's number."""
    return {
        word: slot_from(surface, spot // 2, spot % 2, int(task.lengths[word]))
        for word, spot in enumerate(spots.tolist())
        if spot != NOWHERE
    }


def _openings(surface: Surface, task: Task) -> Numbers:
    """The spots for the first word: of those that it may take, the farthest from an edge."""
    length = task.lengths[0]
    spots = np.flatnonzero((task.unbroken < length) & (length <= task.longest))
    (rows, cols), ways = np.divmod(spots // 2, surface.cols), spots % 2
    off_centre = abs(2 * rows + (length - 1) * ways + 1 - surface.rows) * (not surface.wraps_down)
    if not surface.wraps_across:
        off_centre += abs(2 * cols + (length - 1) * (1 - ways) + 1 - surface.cols)
    return np.compress(off_centre <= off_centre.min() + 2, spots)


@borrowing_kernel
def _search(
    task: Task,
    grid: Grid,
    opening: int,
    rounds: int,
    stream: Stream,
    order: Numbers,
    current: Numbers,
    best: Numbers,
    ruined: Numbers,
) -> None:
    """Leave in `best` the spots of the last layout to have the most words.

    It is given its arrays, since making them here would be much of a first job's compiling.
    """
    _start(task, grid, order[0], opening)
    most = _recreate(task, grid, order, True, stream)
    _copy(grid.spots, current)
    _copy(grid.spots, best)
    # Once every word is in, more rounds add crossings. A short list has few tight layouts, which
    # every seed would find, so there the rounds only vary the layout.
    extra_rounds, tighten = (
        min(task.wanted**2, _MOST_EXTRA_ROUNDS),
        task.wanted >= _FEWEST_TO_TIGHTEN,
    )
    score = _score(task, grid, tighten)
    for _ in range(rounds):
        extra_rounds -= most == task.wanted
        if extra_rounds < 0:
            break
        _copy(current, ruined)
        if not _ruin(task, grid, ruined, order, stream):
            continue
        shuffle_unplaced_first(order, current, stream)
        placed, new_score = (
            _recreate(task, grid, order, tighten, stream),
            _score(task, grid, tighten),
        )
        if new_score > 0 and (placed > most or new_score >= score - draw_threshold(stream)):
            score = new_score
            _copy(grid.spots, current)
            if placed >= most:
                most = placed
                _copy(grid.spots, best)


@inner_kernel
def _copy(spots: Numbers, into: Numbers) -> None:
    for word in range(len(spots)):
        into[word] = spots[word]


@inner_kernel
def _score(task: Task, grid: Grid, tighten: bool) -> int:
    """More for words, letters and crossings, and nothing without a word over a seam."""
    score, over_seam = 0, False
    for word, spot in enumerate(grid.spots):
        if spot != NOWHERE:
            score += _WORD_SCORE + task.lengths[word]
            over_seam |= task.lengths[word] > task.unbroken[spot]
    for ways in grid.ways:
        score += _CROSSING_SCORE * (tighten and ways == BOTH_WAYS)
    return score if over_seam else 0


@inner_kernel
def draw_threshold(stream: Stream) -> int:
    """How much worse a round may leave the layout. Each further point is less likely."""
    threshold = 0
    while below(stream, _MEAN_THRESHOLD + 1):
        threshold += 1
    return threshold


@inner_kernel
def shuffle_unplaced_first(order: Numbers, spots: Numbers, stream: Stream) -> None:
    shuffle(stream, order)
    front = 0
    for place, word in enumerate(order):
        if spots[word] == NOWHERE:
            order[place], order[front] = order[front], word
            front += 1


@inner_kernel
def _ruin(task: Task, grid: Grid, spots: Numbers, order: Numbers, stream: Stream) -> bool:
    """Lay `spots` again without a few words and those that they connected. False if too many go."""
    if below(stream, _ROUNDS_A_SLIDE) == 0:
        slide(task, spots, below(stream, 4))
    shuffle(stream, order)
    # The first few words in the new order are dropped, and the layout regrows from the next.
    root, root_spot, dropping = NOWHERE, NOWHERE, 1 + below(stream, _MOST_DROPPED)
    for word in order:
        if spots[word] != NOWHERE and dropping >= 0:
            root, root_spot, spots[word] = word, spots[word], NOWHERE
            dropping -= 1
    if root == NOWHERE:
        return False
    _start(task, grid, root, root_spot)
    detached, growing = 0, True
    while growing:
        detached, growing = 0, False
        for word in order:
            if spots[word] != NOWHERE and crossings_at(task, grid, word, spots[word]) > 0:
                lay(task, grid, word, spots[word])
                spots[word], growing = NOWHERE, True
            detached += spots[word] != NOWHERE
    return detached <= _MOST_DETACHED


@inner_kernel
def slide(task: Task, spots: Numbers, direction: int) -> None:
    """Move every word one cell, which frees room along a side. Those that fall off are dropped."""
    for word, spot in enumerate(spots):
        if spot != NOWHERE:
            cell = task.neighbours[spot >> 1, direction]
            moved = cell * 2 + (spot & 1)
            fits = cell != EDGE and task.lengths[word] <= task.longest[moved]
            spots[word] = moved if fits else NOWHERE


@inner_kernel
def _recreate(task: Task, grid: Grid, order: Numbers, tighten: bool, stream: Stream) -> int:
    """Lay every word that will go in, up to the number wanted, and count those in the grid."""
    placed, growing = 0, True
    for spot in grid.spots:
        placed += spot != NOWHERE
    while growing:
        growing = False
        for word in order:
            if grid.spots[word] == NOWHERE and placed < task.wanted:
                spot = best_spot(task, grid, word, tighten, stream)
                if spot != NOWHERE:
                    lay(task, grid, word, spot)
                    placed, growing = placed + 1, True
    return placed


@inner_kernel
def best_spot(task: Task, grid: Grid, word: int, tighten: bool, stream: Stream) -> int:
    """A random spot where a word crosses another or, to `tighten`, as many others as it can."""
    best, most, ties = NOWHERE, 1, 0
    for place in range(task.lengths[word]):
        newest = anchor = grid.last_with[task.words[word, place]]
        while anchor != grid.tried[word, place]:
            spot = _spot_through(task, grid, word, place, anchor)
            crossings = CLASH if spot == NOWHERE else crossings_at(task, grid, word, spot)
            if tighten and crossings > most:
                most, ties = crossings, 0
            if crossings >= most:
                ties += 1
                if below(stream, ties) == 0:
                    best = spot
            anchor = grid.earlier_with[anchor]
        grid.tried[word, place] = newest
    return best


@inner_kernel
def _spot_through(task: Task, grid: Grid, word: int, place: int, anchor: int) -> int:
    """Where a word would start with this place on the anchor cell, or `NOWHERE` on a clash."""
    if grid.ways[anchor] == BOTH_WAYS:
        return NOWHERE
    cell, way = anchor, grid.ways[anchor] & 1
    for earlier in range(place - 1, -1, -1):
        cell = task.neighbours[cell, way ^ 2]
        if cell == EDGE or not _admits(task, grid, cell, way, task.words[word, earlier]):
            return NOWHERE
    return int(cell * 2 + way)


@inner_kernel
def crossings_at(task: Task, grid: Grid, word: int, spot: int) -> int:
    """How many words this one would cross, or `CLASH` if it would make any run but its own."""
    cell, way = spot >> 1, spot & 1
    if task.lengths[word] > task.longest[spot] or grid.letters[task.neighbours[cell, way ^ 2]]:
        return CLASH
    crossings = 0
    for place in range(task.lengths[word]):
        if not _admits(task, grid, cell, way, task.words[word, place]):
            return CLASH
        crossings += grid.letters[cell] != 0
        cell = task.neighbours[cell, way]
    return CLASH if grid.letters[cell] else crossings


@inner_kernel
def _admits(task: Task, grid: Grid, cell: int, way: int, letter: int) -> bool:
    """Whether a word can put a letter here: across another's, or with nothing on either side."""
    if grid.letters[cell]:
        return bool(grid.letters[cell] == letter and not grid.ways[cell] >> way & 1)
    one_side, other_side = task.neighbours[cell, way ^ 1], task.neighbours[cell, way ^ 3]
    return not grid.letters[one_side] | grid.letters[other_side]


@inner_kernel
def _start(task: Task, grid: Grid, word: int, spot: int) -> None:
    """Empty the grid, and lay one word."""
    clear(grid)
    lay(task, grid, word, spot)


@inner_kernel
def clear(grid: Grid) -> None:
    grid.letters.fill(0)
    grid.ways.fill(0)
    grid.last_with.fill(NOWHERE)
    grid.spots.fill(NOWHERE)
    grid.tried.fill(NOWHERE)


@inner_kernel
def lay(task: Task, grid: Grid, word: int, spot: int) -> None:
    grid.spots[word] = spot
    cell, way = spot >> 1, spot & 1
    for letter in task.words[word, : task.lengths[word]]:
        if not grid.letters[cell]:
            grid.letters[cell] = letter
            grid.earlier_with[cell], grid.last_with[letter] = grid.last_with[letter], cell
        grid.ways[cell] |= 1 << way
        cell = task.neighbours[cell, way]
