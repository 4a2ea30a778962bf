"""Counting the ways in which a crossword's own words fit its empty grid.

The parameter `unique` keeps or drops a grid by this count, so the search is frozen, including what
its budget counts. It is backtracking with forward checking, and takes the slot with the fewest
words first. It stops at a second fill. Each slot tries the grid's own word first, which changes no
verdict, but at once finds a second fill that differs in only a few words.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.model import Crossword, letters_at, letters_of
from puzzlemill.engines.crossword.slots import Slot, slots_of

BUDGET = 20_000


def fits_one_way(crossword: Crossword) -> bool:
    """Whether that is proven of a valid crossword's own words."""
    words = {tuple(letters_at(crossword, each["cells"])) for each in crossword["placements"]}
    return count_fills(crossword, words, BUDGET) == (1, True)


def count_fills(crossword: Crossword, words: Set[tuple[str, ...]], budget: int) -> tuple[int, bool]:
    """The number of fills, up to two, and whether the search finished within its budget."""
    surface, letters = Surface.of(crossword), letters_of(crossword)
    slots = slots_of(surface, {index for index, letter in enumerate(letters) if letter})
    if len(words) != len(slots) or any(slot.closed for slot in slots):
        return 0, True
    given = {index: letters[index] for index in map(surface.index, crossword["given"])}
    bits = {word: 1 << number for number, word in enumerate(sorted(words))}
    own = [bits.get(tuple(letters[cell] for cell in slot.cells), 0) for slot in slots]
    return _search(slots, list(bits), given, own, budget)


def _search(
    slots: Sequence[Slot],
    words: Sequence[Sequence[str]],
    given: Mapping[int, str],
    own: Sequence[int],
    budget: int,
) -> tuple[int, bool]:
    # A set of words is an integer with one bit for each.
    of_length: dict[int, int] = defaultdict(int)
    having: dict[tuple[int, str], int] = defaultdict(int)
    for number, word in enumerate(words):
        of_length[len(word)] |= 1 << number
        for place, letter in enumerate(word):
            having[place, letter] |= 1 << number
    users = defaultdict(list)
    choices = {number: of_length[len(slot.cells)] for number, slot in enumerate(slots)}
    for number, slot in enumerate(slots):
        for place, cell in enumerate(slot.cells):
            users[cell].append((number, place))
            if cell in given:
                choices[number] &= having[place, given[cell]]

    fills, pending = 0, [choices]
    while pending and fills < 2 and budget:
        choices = pending.pop()
        if not choices:
            fills += 1
            continue
        tightest = min(choices, key=lambda number: choices[number].bit_count())
        options = choices[tightest]
        if not (tried := options & own[tightest] or options & -options):
            continue
        budget -= 1
        rest = {number: left & ~tried for number, left in choices.items() if number != tightest}
        for cell, letter in zip(slots[tightest].cells, words[tried.bit_length() - 1], strict=True):
            for number, place in users[cell]:
                if number in rest:
                    rest[number] &= having[place, letter]
        choices[tightest] ^= tried
        pending += [choices, rest] if choices[tightest] else [rest]
    return fills, fills == 2 or not pending
