"""Drawing a pattern of blocks for `dense`, by simulated annealing.

The cost estimates how hard a pattern is to fill from a lexicon. A slot offers as many bits of
choice as the logarithm of the number of words of its length. Each crossing uses up the bits that it
takes for two words to agree in a cell, half from each slot. A slot costs its shortfall, and each
block has a price. So a large list gets open grids with long words, and a small list more blocks.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from puzzlemill.core.kernel import borrowing_kernel
from puzzlemill.core.stream import Stream, below, next_word
from puzzlemill.core.surface import Neighbours, Surface
from puzzlemill.engines.crossword.bits import trailing_zeros
from puzzlemill.engines.crossword.lexicon import Lexicon, log16
from puzzlemill.engines.crossword.slots import Numbers, Slot, are_connected, crosses_seam, slots_of

Style: TypeAlias = Literal["american", "british", "mini"]

SHORTEST = 3


class _Prices(NamedTuple):
    """A style's costs, in the units of `log16`."""

    margin: int
    """What each crossing costs beyond the bare odds."""
    block: int
    shortest_word: int
    final_temperature: int
    """The temperature at which annealing stops. A warmer one gives more patterns."""


_PRICES: dict[Style, _Prices] = {
    "american": _Prices(margin=12, block=110, shortest_word=20, final_temperature=4),
    "british": _Prices(margin=30, block=45, shortest_word=60, final_temperature=8),
    "mini": _Prices(margin=16, block=30, shortest_word=0, final_temperature=10),
}
_FORBIDDEN = 1000
_FIRST_TEMPERATURE = 160
_SWEEPS = 80


def draw_pattern(
    surface: Surface, style: Style, lexicon: Lexicon, ease: int, stream: Stream
) -> list[Slot] | None:
    """The slots of a pattern, or None if it breaks a rule. More `ease` makes filling easier."""
    prices, costs = (
        _PRICES[style],
        _run_costs(style, lexicon, ease, 2 * surface.cols + surface.rows),
    )
    cells = np.arange(surface.size)
    if style == "british":
        # A lattice keeps its lines away from glued edges, where two would lie side by side.
        rows, cols = np.divmod(cells, surface.cols)
        cells = cells[(rows % 2 == surface.wraps_down) | (cols % 2 == surface.wraps_across)]
    twins = cells if style == "mini" else surface.size - 1 - cells
    pairs = np.stack([cells, twins], axis=1)[cells <= twins]
    # The extra cell, always closed, is where `EDGE` points.
    is_open = np.zeros(surface.size + 1, np.int64)
    is_open[cells] = 1
    _anneal(
        surface.neighbours, is_open, pairs, costs, prices.block, prices.final_temperature, stream
    )
    open_cells = set(np.flatnonzero(is_open).tolist())
    slots = slots_of(surface, open_cells)
    is_valid = (
        _cost(surface.neighbours, is_open, costs // _FORBIDDEN, 0) == 0
        and 5 * len(open_cells) > 2 * surface.size
        and are_connected(surface, open_cells)
        and surface.wraps_across == any(crosses_seam(surface, slot) for slot in slots)
    )
    return slots if is_valid else None


@lru_cache(maxsize=64)
def _run_costs(style: Style, lexicon: Lexicon, ease: int, longest: int) -> Numbers:
    """`costs[length, crossings]`. A ring costs `costs[0, 0]` for each of its cells."""
    prices = _PRICES[style]
    bits_a_crossing = (lexicon.crossing_cost + prices.margin + ease) // 2

    def cost(length: int, crossings: int) -> int:
        if style == "british" and length == crossings == 1:
            return 0
        too_loose = crossings < max(2, length // 2) and style == "british"
        if length < SHORTEST or too_loose or not lexicon.count(length):
            return _FORBIDDEN + bits_a_crossing * length
        shortfall = max(0, bits_a_crossing * crossings - log16(lexicon.count(length)))
        return min(shortfall + prices.shortest_word * (length == SHORTEST), _FORBIDDEN - 1)

    sizes = range(longest + 1)
    return np.array([[cost(length, crossings) for crossings in sizes] for length in sizes])


@borrowing_kernel
def _anneal(
    neighbours: Neighbours,
    is_open: Numbers,
    pairs: Numbers,
    costs: Numbers,
    block_price: int,
    final_temperature: int,
    stream: Stream,
) -> None:
    steps = _SWEEPS * len(pairs)
    cost = _cost(neighbours, is_open, costs, block_price)
    for left in range(steps, 0, -1):
        cell, twin = pairs[below(stream, len(pairs))]
        is_open[cell] = is_open[twin] = 1 - is_open[cell]
        new_cost = _cost(neighbours, is_open, costs, block_price)
        temperature = final_temperature + _FIRST_TEMPERATURE * left * left // steps**2
        if new_cost <= cost + temperature * trailing_zeros(next_word(stream)):
            cost = new_cost
        else:
            is_open[cell] = is_open[twin] = 1 - is_open[cell]


@borrowing_kernel
def _cost(neighbours: Neighbours, is_open: Numbers, costs: Numbers, block_price: int) -> int:
    total = on_rings = 0
    for first in range(len(neighbours)):
        if not is_open[first]:
            total += block_price
            continue
        on_rings += 2
        for way in range(2):
            if not is_open[neighbours[first, way ^ 2]]:
                cell, length, crossings = first, 0, 0
                while is_open[cell]:
                    length += 1
                    crossings += (
                        is_open[neighbours[cell, way ^ 1]] | is_open[neighbours[cell, way ^ 3]]
                    )
                    cell = neighbours[cell, way]
                total += costs[length, crossings]
                on_rings -= length
    return int(total + on_rings * costs[0, 0])
