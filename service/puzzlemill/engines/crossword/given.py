"""Choosing the letters that a player is shown: the same number of each word.

A letter at a crossing counts for two words, so one is shown only where a word has too few others.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from puzzlemill.core.stream import Stream
from puzzlemill.core.surface import Cell
from puzzlemill.engines.crossword.chance import shuffled
from puzzlemill.engines.crossword.model import Crossword

_TRIES = 20


def give_letters(crossword: Crossword, count: int, stream: Stream) -> bool:
    """Show `count` letters of each word, or all but one. False if no such choice was found."""
    words = [each["cells"] for each in crossword["placements"]]
    words_at = defaultdict(list)
    for word, cells in enumerate(words):
        for cell in cells:
            words_at[cell].append(word)
    for _ in range(_TRIES):
        if given := _choose(words, words_at, count, stream):
            crossword["given"], crossword["given_per_word"] = sorted(given), count
            return True
    return False


def _choose(
    words: Sequence[Sequence[Cell]], words_at: Mapping[Cell, list[int]], count: int, stream: Stream
) -> set[Cell] | None:
    """One greedy try, which first gives crossings to the words that need them."""
    due = [min(count, len(cells) - 1) for cells in words]
    uncrossed = [[cell for cell in cells if len(words_at[cell]) == 1] for cells in words]
    given = set()
    for cell in shuffled([cell for cell, both in words_at.items() if len(both) == 2], stream):
        both = words_at[cell]
        if all(due[word] for word in both) and any(
            due[word] > len(uncrossed[word]) for word in both
        ):
            given.add(cell)
            for word in both:
                due[word] -= 1
    for cells, number in zip(uncrossed, due, strict=True):
        if number > len(cells):
            return None
        given.update(shuffled(cells, stream)[:number])
    return given
