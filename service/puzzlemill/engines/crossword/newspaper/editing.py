"""Reading a fill as an editor would: choosing its clues, and finding the words that must go."""

from collections.abc import Callable, Collection, Sequence, Set
from typing import NamedTuple

from puzzlemill.core.stream import Stream
from puzzlemill.engines.crossword.chance import shuffled
from puzzlemill.engines.crossword.model import with_clue
from puzzlemill.engines.crossword.newspaper.forms import Answers, answer_stems, related_pairs
from puzzlemill.words.word_list import Entry

_PREFIXES = ("RE", "UN")
_SHORTEST_PART = 3


class Edited(NamedTuple):
    clued: list[Entry]
    """The same words, each with the clue chosen for it."""
    rejected: set[int]
    """The indices of those that must go. The clues count only if there are none."""


def edit(
    entries: Sequence[Entry],
    fixed: Collection[int],
    clues_of: Callable[[Entry], Sequence[str]],
    vocabulary: Set[str],
    stream: Stream,
) -> Edited:
    """The words at the `fixed` indices are the user's. They stay, even if two of them clash."""
    answers = Answers((entry.word, entry.answer) for entry in entries)
    used: dict[str, list[int]] = {}
    rejected: set[int] = set()

    def reject_one(*pair: int) -> None:
        # A short word is the easier to replace.
        if rejected.isdisjoint(pair) and (free := [each for each in pair if each not in fixed]):
            rejected.add(min(free, key=lambda each: (entries[each].length, entries[each].score)))

    def clashes(index: int, clue: str) -> list[int]:
        others = answers.given_away_by(clue) + used.get(clue.casefold(), [])
        return [other for other in others if other != index] if clue else []

    for one, other in related_pairs(_stems_with_parts(entry, vocabulary) for entry in entries):
        reject_one(one, other)
    clued = []
    for index, entry in enumerate(entries):
        clue = min(shuffled(clues_of(entry), stream), key=lambda each: len(clashes(index, each)))
        for other in clashes(index, clue):
            reject_one(index, other)
        used.setdefault(clue.casefold(), []).append(index)
        clued.append(with_clue(entry, clue))
    return Edited(clued, rejected)


def _stems_with_parts(entry: Entry, vocabulary: Set[str]) -> frozenset[str]:
    """SEASHORE repeats SEA and SHORES, and UNTIE repeats TIED."""
    word, parts = entry.word, []
    for cut in range(2, len(word) - _SHORTEST_PART + 1):
        head, tail = word[:cut], word[cut:]
        if tail in vocabulary and head in _PREFIXES:
            parts.append(tail)
        elif tail in vocabulary and head in vocabulary:
            parts += [head, tail]
    return answer_stems(word, entry.answer).union(*(answer_stems(each, each) for each in parts))
