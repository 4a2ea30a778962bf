"""Drawing a symmetric pattern of blocks by simulated annealing, on the costs of `costs`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
from puzzlemill.core.stream import Stream, below, next_word
from puzzlemill.core.surface import EDGE, Neighbours, Surface
from puzzlemill.engines.crossword.bits import trailing_zeros
from puzzlemill.engines.crossword.lexicon import Lexicon
from puzzlemill.engines.crossword.newspaper.anchors import (
    Anchors,
    anchored,
    anchors_for,
    random_spot,
)
from puzzlemill.engines.crossword.newspaper.costs import Pattern, Prices, judge, prices_for
from puzzlemill.engines.crossword.newspaper.rules import SHORTEST, Style
from puzzlemill.engines.crossword.newspaper.tails import longest_tail, scratch_for
from puzzlemill.engines.crossword.pattern import Plan
from puzzlemill.engines.crossword.slots import Numbers, slots_of
from puzzlemill.words.word_list import Entry

_FIRST_TEMPERATURE, _LAST_TEMPERATURE = 300, 15
# The rules are cheap to break at first, so that the search can pass between valid patterns.
_FIRST_FAULT_COST, _FAULT_COST_RISE = 300, 900
_REDRAWN_RADIUS = 4
_WORK_A_CELL = 2
"""What judging one cell costs, in the units of the search's work."""


class Draft:
    """A pattern that is being drawn, with its theme in groups: see `Anchors`."""

    def __init__(
        self,
        surface: Surface,
        style: Style,
        lexicon: Lexicon,
        groups: Sequence[Sequence[Entry]],
        central_group: int,
    ) -> None:
        self._surface, self._groups = surface, groups
        self._prices = prices_for(
            surface, style, lexicon, [e.length for each in groups for e in each]
        )
        central = groups[central_group][0].length if central_group >= 0 else 0
        cells = (
            _lattice(surface, central) if style == "british" else np.ones(surface.size, np.bool_)
        )
        self._is_free = np.append(cells, False)
        self._pattern = Pattern(
            neighbours=surface.neighbours,
            is_open=self._is_free.astype(np.int64),
            last_column=np.arange(surface.cols - 1, surface.size, surface.cols, dtype=np.int64),
            theme=anchors_for(groups, central_group, surface, lexicon),
            runs=np.empty((2, surface.size), np.int64),
            tally=np.empty_like(self._prices.needed),
            tails=scratch_for(surface.neighbours),
        )
        if central:
            self._fix_centre(central)
        self.work = 0
        """That of the last drawing."""

    def draw(self, stream: Stream, near: int | None = None) -> Plan | None:
        """The pattern with the theme's letters given, or None if this try broke a rule.

        With a cell to be `near`, only the blocks around that cell and its twin are drawn again.
        """
        surface, pattern, is_free = self._surface, self._pattern, self._is_free.copy()
        if near is not None:
            is_near = np.zeros_like(is_free)
            is_near[[near, surface.size - 1 - near]] = True
            for _ in range(_REDRAWN_RADIUS):
                is_near[surface.neighbours[is_near[:-1]]] = True
            is_free &= is_near
        free = np.flatnonzero(is_free[: (surface.size + 1) // 2])
        before = pattern.is_open.copy(), pattern.theme.spots.copy()
        steps = self._prices.sweeps * len(free)
        # Skipping the hottest steps keeps most of the theme's slots whole.
        taken = steps if near is None else 2 * steps // 3
        self.work = _WORK_A_CELL * taken * surface.size
        if _anneal(pattern, self._prices, free, is_free, steps, taken, stream):
            pattern.is_open[:], pattern.theme.spots[:] = before
            return None
        letters = {
            cell: letter
            for slot, entry in anchored(pattern.theme, self._groups, surface)
            for cell, letter in zip(slot.cells, entry.cells, strict=True)
        }
        return Plan(slots_of(surface, set(np.flatnonzero(pattern.is_open).tolist())), letters)

    def _fix_centre(self, length: int) -> None:
        surface, is_open = self._surface, self._pattern.is_open
        middle = np.arange(surface.cols) + surface.rows // 2 * surface.cols
        margin = (surface.cols - length) // 2
        # A gap too short for a word is filled with blocks.
        outer = 0 if margin <= SHORTEST and not surface.wraps_across else margin - 1
        is_open[middle[outer:margin]] = is_open[middle[::-1][outer:margin]] = 0
        self._is_free[middle[outer : surface.cols - outer]] = False


def _lattice(surface: Surface, central: int) -> NDArray[np.bool_]:
    """Every other row and column, which cross both ends of any word across the centre.

    None lies along a glued edge, where two would be side by side.
    """
    rows, cols = np.divmod(np.arange(surface.size, dtype=np.int64), surface.cols)
    first_row = surface.wraps_down or (central and surface.rows // 2 % 2)
    first_col = surface.wraps_across or (central and (surface.cols - central) // 2 % 2)
    return np.asarray((rows % 2 == first_row) | (cols % 2 == first_col))


@borrowing_kernel
def _anneal(
    pattern: Pattern,
    prices: Prices,
    free: Numbers,
    is_free: NDArray[np.bool_],
    steps: int,
    taken: int,
    stream: Stream,
) -> int:
    """Add, remove and shift blocks, and move the theme. Returns how far the rules are broken.

    The temperature falls over `steps`, of which the last `taken` are taken.
    """
    faults, cost = judge(pattern, prices)
    theme = pattern.theme
    for left in range(taken, 0, -1):
        cell = other = int(np.int64(EDGE))
        group, old_spot = below(stream, len(theme.spots) + len(free) // 2), 0
        moves_theme = group < len(theme.spots) and group != theme.central
        if moves_theme and not _is_loose(theme, group, pattern.neighbours, is_free):
            continue
        if moves_theme:
            old_spot = theme.spots[group]
            theme.spots[group] = random_spot(
                pattern.neighbours, pattern.is_open, theme.lengths[group], stream
            )
        else:
            cell = free[below(stream, len(free))]
            beside = pattern.neighbours[cell, below(stream, 4)]
            if (
                is_free[beside]
                and pattern.is_open[beside] != pattern.is_open[cell]
                and below(stream, 2)
            ):
                other = beside
        _flip(pattern, cell, other)
        # Most moves leave a stub, and are refused without the cost of judging the whole grid.
        if prices.is_lattice or not (_leaves_stub(pattern, cell) or _leaves_stub(pattern, other)):
            new_faults, new_cost = judge(pattern, prices)
            temperature = _LAST_TEMPERATURE + _FIRST_TEMPERATURE * left * left // steps**2
            fault_cost = _FIRST_FAULT_COST + _FAULT_COST_RISE * (steps - left) ** 2 // steps**2
            rise = new_cost - cost + fault_cost * (new_faults - faults)
            if rise <= temperature * trailing_zeros(next_word(stream)) and _is_whole(
                pattern, prices
            ):
                faults, cost = new_faults, new_cost
                continue
        _flip(pattern, cell, other)
        if moves_theme:
            theme.spots[group] = old_spot
    return faults + (not _is_whole(pattern, prices))


@inner_kernel
def _is_loose(
    theme: Anchors, group: int, neighbours: Neighbours, is_free: NDArray[np.bool_]
) -> bool:
    """Whether a group lies among the cells that are being drawn, and so may move."""
    cell, way = theme.spots[group] >> 1, theme.spots[group] & 1
    for _ in range(theme.lengths[group]):
        if is_free[cell]:
            return True
        cell = neighbours[cell, way]
    return False


@inner_kernel
def _is_whole(pattern: Pattern, prices: Prices) -> bool:
    return (
        longest_tail(pattern.neighbours, pattern.is_open, pattern.tails)
        <= prices.taste.longest_tail
    )


@inner_kernel
def _flip(pattern: Pattern, one: int, other: int) -> None:
    """Open or block two cells and their twins. Either may be `EDGE`, for none."""
    for cell in (one, other):
        if cell != EDGE:
            twin = len(pattern.neighbours) - 1 - cell
            pattern.is_open[cell] = pattern.is_open[twin] = 1 - pattern.is_open[cell]


@inner_kernel
def _leaves_stub(pattern: Pattern, cell: int) -> bool:
    """Whether a run through or beside a cell is too short for a word."""
    for way in range(0 if cell == EDGE else 2):
        ahead, behind = _reach(pattern, cell, way), _reach(pattern, cell, way ^ 2)
        if pattern.is_open[cell]:
            if ahead + 1 + behind < SHORTEST:
                return True
        elif 0 < ahead < SHORTEST or 0 < behind < SHORTEST:
            return True
    return False


@inner_kernel
def _reach(pattern: Pattern, cell: int, direction: int) -> int:
    """How many open cells follow a cell, up to `SHORTEST`."""
    for count in range(SHORTEST):
        cell = pattern.neighbours[cell, direction]
        if not pattern.is_open[cell]:
            return count
    return SHORTEST
