"""Where a theme's words lie in a pattern that is still being drawn.

Annealing moves the words as it moves the blocks, and the pattern's cost knows their letters. So the
K of a theme word comes to lie where the crossing word could well have a K.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from puzzlemill.core.kernel import inner_kernel
from puzzlemill.core.stream import Stream, below
from puzzlemill.core.surface import Neighbours, Surface
from puzzlemill.engines.crossword.bits import LIMB
from puzzlemill.engines.crossword.lexicon import Lexicon, log16
from puzzlemill.engines.crossword.slots import Numbers, Slot, slot_from
from puzzlemill.words.word_list import Entry

NO_LETTER = -1

_UNHEARD_OF = 16 * 40
"""The surprise of a letter that no word has in some place, in the units of `log16`."""


class Anchors(NamedTuple):
    """A group is two words of one length, which lie opposite each other, or one word."""

    lengths: Numbers
    spelt: Numbers
    """`spelt[group, 0 or 1, place]` is a letter's lowest digit, or `NO_LETTER` for no word."""
    spots: Numbers
    """Where each group's first word starts, as `cell * 2 + way`."""
    central: int
    """The group that keeps its spot across the centre, or -1."""
    surprises: Numbers
    """`surprises[length, place, digit]`: the odds against a word having that digit there."""
    letters: Numbers
    """Scratch: `letters[way, cell]` is the letter of a theme word that runs that way."""


def anchors_for(
    groups: Sequence[Sequence[Entry]], central: int, surface: Surface, lexicon: Lexicon
) -> Anchors:
    lengths = np.array([group[0].length for group in groups], np.int64)
    spelt = np.full((len(groups), 2, lengths.max(initial=0)), NO_LETTER, np.int64)
    for rows, group in zip(spelt, groups, strict=True):
        for row, entry in zip(rows, group, strict=False):
            row[: entry.length] = lexicon.digits_of(entry.cells)[:: lexicon.places_a_cell]
    spots = np.zeros_like(lengths)
    if central >= 0:
        spots[central] = 2 * ((surface.size - lengths[central]) // 2)
    letters = np.empty((2, surface.size), np.int64)
    return Anchors(lengths, spelt, spots, central, _surprises(lexicon), letters)


def anchored(
    anchors: Anchors, groups: Sequence[Sequence[Entry]], surface: Surface
) -> list[tuple[Slot, Entry]]:
    filled: list[tuple[Slot, Entry]] = []
    for spot, group in zip(anchors.spots.tolist(), groups, strict=True):
        slot = slot_from(surface, spot // 2, spot % 2, group[0].length)
        twin = Slot(slot.way, [surface.size - 1 - cell for cell in reversed(slot.cells)])
        filled += zip((slot, twin), group, strict=False)
    return filled


@lru_cache(maxsize=2)
def _surprises(lexicon: Lexicon) -> Numbers:
    longest = max(lexicon.by_length)
    surprises = np.full((longest + 1, longest, LIMB), _UNHEARD_OF, np.int64)
    for length in lexicon.by_length:
        digits = lexicon.index.digits[lexicon.numbers(length)]
        for place in range(length):
            counts = np.bincount(digits[:, place * lexicon.places_a_cell])
            for digit in np.flatnonzero(counts):
                surprises[length, place, digit] = log16(len(digits)) - log16(int(counts[digit]))
    return surprises


@inner_kernel
def mark_letters(anchors: Anchors, neighbours: Neighbours, is_open: Numbers, runs: Numbers) -> int:
    """Fill in `letters`, and count the groups that have no slot and the letters that clash."""
    anchors.letters.fill(NO_LETTER)
    faults = 0
    for group, length in enumerate(anchors.lengths):
        cell, way = anchors.spots[group] >> 1, anchors.spots[group] & 1
        if runs[way, cell] != length or is_open[neighbours[cell, way ^ 2]]:
            faults += 1
            continue
        for place in range(length):
            faults += _mark(anchors, way, cell, anchors.spelt[group, 0, place])
            twin_letter = anchors.spelt[group, 1, length - 1 - place]
            faults += _mark(anchors, way, len(neighbours) - 1 - cell, twin_letter)
            cell = neighbours[cell, way]
    return faults


@inner_kernel
def _mark(anchors: Anchors, way: int, cell: int, letter: int) -> bool:
    """Whether the cell was taken, by a word that runs the same way or by another letter."""
    if letter == NO_LETTER:
        return False
    is_taken = anchors.letters[way, cell] != NO_LETTER
    anchors.letters[way, cell] = letter
    return bool(is_taken or anchors.letters[way ^ 1, cell] not in (NO_LETTER, letter))


@inner_kernel
def random_spot(neighbours: Neighbours, is_open: Numbers, length: int, stream: Stream) -> int:
    """The start of a random slot of this length, or of the first cell if there is none."""
    chosen = found = 0
    for spot in range(2 * len(neighbours)):
        cell, way, count = spot >> 1, spot & 1, 0
        if not is_open[neighbours[cell, way ^ 2]]:
            while is_open[cell]:
                cell, count = neighbours[cell, way], count + 1
        if count == length:
            found += 1
            chosen = spot if below(stream, found) == 0 else chosen
    return chosen
