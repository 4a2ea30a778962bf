"""What a pattern of blocks costs, and how far it is from keeping to a style's rules.

The cheap patterns are those that the lexicon is likely to fill. A slot offers as many bits of
choice as the logarithm of the number of words of its length, spread over its cells, and each
crossing uses up the bits that it takes for two words to agree. A slot whose cells have few bits to
spare costs the square of its shortfall. So long words come to lie among short ones, and no corner
is much harder than the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from puzzlemill.core.kernel import inner_kernel
from puzzlemill.core.surface import DOWN, RIGHT, Neighbours, Surface
from puzzlemill.engines.crossword.lexicon import Lexicon, log16
from puzzlemill.engines.crossword.newspaper.anchors import (
    NO_LETTER,
    Anchors,
    mark_letters,
)
from puzzlemill.engines.crossword.newspaper.rules import SHORTEST, Counts, Style, counts_for
from puzzlemill.engines.crossword.slots import Numbers

_SWEEPS = 150
_SHORTFALL_SCALE = 256
_DOUBLE_UNCROSSED_COST = 150
_STACKED_THEME_COST = 250
_THEME_DOWN_COST = 60


class _Taste(NamedTuple):
    block_cost: int
    spare_bits: int
    """What a slot's cells should have to spare between them, in the units of `log16`."""
    longest_tail: int
    """The most cells that may hang on the rest of the grid by one cell."""


_TASTES = {"american": _Taste(20, 150, 0), "british": _Taste(30, 60, 2)}
_LENGTH_COSTS = {"american": {3: 25}, "british": {3: 200, 4: 40, 5: 15}}


class Prices(NamedTuple):
    """The arrays are by the length of a run."""

    is_lattice: bool
    sweeps: int
    counts: Counts
    taste: _Taste
    seam_words: int
    """The fewest words that run over the seam."""
    crossing_bits: int
    bits_a_cell: Numbers
    """In sixteenths of the units of `log16`, like `crossing_bits`. 0 if no word is that long."""
    lengths: Numbers
    needed: Numbers
    """How many slots the theme needs."""


class Pattern(NamedTuple):
    neighbours: Neighbours
    is_open: Numbers
    """It has one more cell, always closed, which is where `EDGE` points."""
    last_column: Numbers
    theme: Anchors
    runs: Numbers
    """Scratch: `runs[way, cell]` is the length of the run through a cell."""
    tally: Numbers
    """Scratch: the number of slots of each length."""
    tails: Numbers
    """Scratch for `longest_tail`."""


def prices_for(surface: Surface, style: Style, lexicon: Lexicon, needed: Sequence[int]) -> Prices:
    lengths = range(max(2 * surface.cols + surface.rows, *needed, 0) + 1)
    bits = [-(-16 * log16(lexicon.count(n)) // n) if n >= SHORTEST else 0 for n in lengths]
    return Prices(
        is_lattice=style == "british",
        # With no edge to build from, a pattern takes longer to settle.
        sweeps=min(_SWEEPS, surface.size) * (3 if surface.wraps_down else 1),
        counts=counts_for(style, surface),
        taste=_TASTES[style],
        seam_words=max(1, surface.rows // 4) * surface.wraps_across,
        crossing_bits=16 * lexicon.crossing_cost,
        bits_a_cell=np.array(bits, np.int64),
        lengths=np.array([_LENGTH_COSTS[style].get(n, 0) for n in lengths], np.int64),
        needed=np.array([needed.count(n) for n in lengths], np.int64),
    )


@inner_kernel
def judge(pattern: Pattern, prices: Prices) -> tuple[int, int]:
    """How far a pattern is from keeping the rules, and what it costs apart from that."""
    blocks, on_rings = _measure_runs(pattern)
    faults = (on_rings + 3) // 4 + max(0, blocks - prices.counts.most_blocks)
    cost, seam_words = blocks * prices.taste.block_cost, 0
    for cell in pattern.last_column:
        seam_words += pattern.is_open[cell] & pattern.is_open[pattern.neighbours[cell, RIGHT]]
    faults += max(0, prices.seam_words - seam_words)
    faults += 2 * mark_letters(pattern.theme, pattern.neighbours, pattern.is_open, pattern.runs)
    pattern.tally.fill(0)
    for way in range(2):
        for cell, length in enumerate(pattern.runs[way]):
            if length and not pattern.is_open[pattern.neighbours[cell, way ^ 2]]:
                if length == 1 and prices.is_lattice:
                    faults += pattern.runs[way ^ 1, cell] == 1
                else:
                    slot_faults, slot_cost = _judge_slot(pattern, prices, cell, way)
                    faults, cost = faults + slot_faults, cost + slot_cost
                    pattern.tally[length] += 1
    words = long_words = 0
    for length, needed in enumerate(prices.needed):
        count = pattern.tally[length]
        words += count
        long_words += count * (length >= prices.counts.long_length)
        faults += 2 * max(0, needed - count)
    faults += max(0, words - prices.counts.most_words, prices.counts.fewest_words - words)
    return faults + max(0, prices.counts.long_words - long_words), cost


@inner_kernel
def _measure_runs(pattern: Pattern) -> tuple[int, int]:
    """Fill in `runs`, with 0 for blocks and rings. Returns the counts of blocks and ring cells."""
    neighbours, is_open = pattern.neighbours, pattern.is_open
    pattern.runs.fill(0)
    blocks = on_rings = 0
    for first in range(len(neighbours)):
        blocks += 1 - is_open[first]
        on_rings += 2 * is_open[first]
        for way in range(2):
            if is_open[first] and not is_open[neighbours[first, way ^ 2]]:
                cell, length = first, 0
                while is_open[cell]:
                    cell, length = neighbours[cell, way], length + 1
                cell, on_rings = first, on_rings - length
                for _ in range(length):
                    pattern.runs[way, cell] = length
                    cell = neighbours[cell, way]
    return blocks, on_rings


@inner_kernel
def _judge_slot(pattern: Pattern, prices: Prices, cell: int, way: int) -> tuple[int, int]:
    length = pattern.runs[way, cell]
    # A run that no word fits is the worse for being longer, which shows annealing the way.
    faults, cost = (prices.bits_a_cell[length] == 0) * (1 + length // 4), prices.lengths[length]
    theme = pattern.theme
    is_themed = theme.letters[way, cell] != NO_LETTER
    bits = 0 if is_themed else length * prices.bits_a_cell[length]
    crossed = streak = 0
    previous_letter = NO_LETTER
    for place in range(length):
        crossing, letter = pattern.runs[way ^ 1, cell], theme.letters[way ^ 1, cell]
        streak = streak + 1 if crossing == 1 else 0
        crossed += streak == 0
        if letter != NO_LETTER and prices.bits_a_cell[length] and not is_themed:
            bits -= 16 * theme.surprises[length, place, letter]
            cost += _STACKED_THEME_COST * (previous_letter != NO_LETTER)
        elif not streak:
            bits += prices.bits_a_cell[crossing] - prices.crossing_bits
        faults += streak > 2
        cost += _DOUBLE_UNCROSSED_COST * (streak == 2)
        cell, previous_letter = pattern.neighbours[cell, way], letter
    shortfall = max(0, prices.taste.spare_bits - bits // 16)
    cost += _THEME_DOWN_COST * (is_themed and way == DOWN)
    return faults + (2 * crossed < length), cost + shortfall * shortfall // _SHORTFALL_SCALE
