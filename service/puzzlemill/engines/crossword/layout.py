"""Laying words out so that they cross, by ruin and repair.

A greedy pass lays the words in order, each where it crosses most. Every round after that takes a
few out, lays whatever is not in the grid again in random order, and keeps the result unless it is
clearly worse. Words only ever go down through `_crossings`, so every layout on the way is valid.

A spot is where a word starts and which way it runs, as `cell * 2 + way`.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import EDGE, Neighbours, Surface
from puzzlemill.engines.crossword.slots import Slot, room_on, slot_from

Numbers: TypeAlias = NDArray[np.int64]

_NOWHERE = -1
_CLASH = -1
_MOST_RUINED = 4
# In a layout's worth a crossing counts one, and no number of them makes up for a word.
_WORD_WORTH = 1 << 16


class _Task(NamedTuple):
    words: Numbers
    """`words[word, place]` is a letter's number, from 1."""
    lengths: Numbers
    neighbours: Neighbours
    longest: Numbers
    """For each spot, the most letters that fit."""
    unbroken: Numbers
    """For each spot, the most letters that do not count as crossing a seam."""


class _Grid(NamedTuple):
    """Arrays of cells have one more at the end, always empty, which is where `EDGE` points."""

    letters: Numbers
    ways: Numbers
    """For each cell, a bit for each way in which a word runs through it."""
    last_with: Numbers
    """For each letter, the head of a chain of the cells that hold it."""
    earlier_with: Numbers
    spots: Numbers


def lay_out(
    surface: Surface, words: Sequence[Sequence[str]], rounds: int, over_seam: bool, stream: Stream
) -> dict[int, Slot]:
    """A slot for each word that can be placed. The first must fit, over a seam if asked."""
    numbers: dict[str, int] = {}
    spelt = np.zeros((len(words), max(map(len, words))), np.int64)
    for row, word in zip(spelt, words, strict=True):
        row[: len(word)] = [numbers.setdefault(letter, len(numbers) + 1) for letter in word]
    longest, unbroken = (table.ravel() for table in room_on(surface))
    lengths = np.array([len(word) for word in words], np.int64)
    task = _Task(spelt, lengths, surface.neighbours, longest, unbroken * over_seam)
    sizes = (surface.size + 1, surface.size + 1, len(numbers) + 1, surface.size, len(words))
    grid = _Grid(*(np.zeros(size, np.int64) for size in sizes))
    openings = _openings(surface, task)
    spots = _search(task, grid, openings[below(stream, len(openings))], rounds, stream)
    return {
        word: slot_from(surface, spot // 2, spot % 2, len(words[word]))
        for word, spot in enumerate(spots.tolist())
        if spot != _NOWHERE
    }


def _openings(surface: Surface, task: _Task) -> Numbers:
    """The spots for the first word: of those that it may take, the farthest from an edge."""
    length = task.lengths[0]
    spots = np.flatnonzero((task.unbroken < length) & (length <= task.longest))
    (rows, cols), ways = np.divmod(spots // 2, surface.cols), spots % 2
    off_centre = abs(2 * rows + (length - 1) * ways + 1 - surface.rows) * (not surface.wraps_down)
    if not surface.wraps_across:
        off_centre += abs(2 * cols + (length - 1) * (1 - ways) + 1 - surface.cols)
    return np.compress(off_centre <= off_centre.min() + 2, spots)


@kernel
def _search(task: _Task, grid: _Grid, opening: int, rounds: int, stream: Stream) -> Numbers:
    count = len(task.lengths)
    order = np.arange(count)
    _start(task, grid, order[0], opening)
    worth = best_worth = _repair(task, grid, order, stream)
    kept, best = grid.spots.copy(), grid.spots.copy()
    # Polishing a short list for long would lead every seed to the same few layouts.
    polish = count * count
    for _ in range(rounds):
        if best_worth >= count * _WORD_WORTH:
            polish -= 1
            if polish < 0:
                break
        shuffle(stream, order)
        _ruin(task, grid, kept.copy(), order, 1 + below(stream, _MOST_RUINED))
        shuffle(stream, order)
        new_worth = _repair(task, grid, order, stream)
        if new_worth >= worth - below(stream, 3):
            worth, kept = new_worth, grid.spots.copy()
            if worth >= best_worth:
                best_worth, best = worth, kept
    return best


@kernel
def _ruin(task: _Task, grid: _Grid, spots: Numbers, order: Numbers, ruined: int) -> None:
    """Lay `spots` again without its first few words in `order`, and any that depended on them."""
    root = _NOWHERE
    for word in order:
        if spots[word] != _NOWHERE and ruined >= 0:
            root, ruined = word, ruined - 1
            _start(task, grid, root, spots[word])
            spots[word] = _NOWHERE
    growing = True
    while growing:
        growing = False
        for word in order:
            if spots[word] != _NOWHERE and _crossings(task, grid, word, spots[word]) > 0:
                _lay(task, grid, word, spots[word])
                spots[word], growing = _NOWHERE, True


@kernel
def _repair(task: _Task, grid: _Grid, order: Numbers, stream: Stream) -> int:
    """Lay every word that will go in, and give the layout's worth."""
    growing = True
    while growing:
        growing = False
        for word in order:
            if grid.spots[word] == _NOWHERE:
                spot = _best_spot(task, grid, word, stream)
                if spot != _NOWHERE:
                    _lay(task, grid, word, spot)
                    growing = True
    worth, over_seam = 0, False
    for word in order:
        if grid.spots[word] != _NOWHERE:
            worth += _WORD_WORTH
            over_seam |= task.lengths[word] > task.unbroken[grid.spots[word]]
    for ways in grid.ways:
        worth += ways == 3
    return worth if over_seam else 0


@kernel
def _best_spot(task: _Task, grid: _Grid, word: int, stream: Stream) -> int:
    """One of the spots where a word crosses most others, if it can cross any."""
    best, most, ties = _NOWHERE, 1, 0
    for place in range(task.lengths[word]):
        hook = grid.last_with[task.words[word, place]]
        while hook != _NOWHERE:
            if grid.ways[hook] != 3:
                way, first = grid.ways[hook] & 1, hook
                for _ in range(place):
                    if first != EDGE:
                        first = task.neighbours[first, way ^ 2]
                crossings = (
                    _CLASH if first == EDGE else _crossings(task, grid, word, first * 2 + way)
                )
                if crossings > most:
                    most, ties = crossings, 0
                if crossings == most:
                    ties += 1
                    if below(stream, ties) == 0:
                        best = first * 2 + way
            hook = grid.earlier_with[hook]
    return best


@kernel
def _crossings(task: _Task, grid: _Grid, word: int, spot: int) -> int:
    """How many words this one would cross, or `_CLASH` if it would make any run but its own."""
    cell, way = spot >> 1, spot & 1
    letters, neighbours = grid.letters, task.neighbours
    if task.lengths[word] > task.longest[spot] or letters[neighbours[cell, way ^ 2]]:
        return _CLASH
    crossings = 0
    for place in range(task.lengths[word]):
        if letters[cell] == task.words[word, place] and not grid.ways[cell] >> way & 1:
            crossings += 1
        elif (
            letters[cell]
            or letters[neighbours[cell, way ^ 1]]
            or letters[neighbours[cell, way ^ 3]]
        ):
            return _CLASH
        cell = neighbours[cell, way]
    return _CLASH if letters[cell] else crossings


@kernel
def _start(task: _Task, grid: _Grid, word: int, spot: int) -> None:
    """Empty the grid, and lay one word."""
    grid.letters.fill(0)
    grid.ways.fill(0)
    grid.last_with.fill(_NOWHERE)
    grid.spots.fill(_NOWHERE)
    _lay(task, grid, word, spot)


@kernel
def _lay(task: _Task, grid: _Grid, word: int, spot: int) -> None:
    grid.spots[word] = spot
    cell, way = spot >> 1, spot & 1
    for letter in task.words[word, : task.lengths[word]]:
        if not grid.letters[cell]:
            grid.letters[cell] = letter
            grid.earlier_with[cell], grid.last_with[letter] = grid.last_with[letter], cell
        grid.ways[cell] |= 1 << way
        cell = task.neighbours[cell, way]
