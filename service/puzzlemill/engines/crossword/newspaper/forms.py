"""Whether two texts share a word in any of its forms, as TEA and "teas", or ATE and "eating".

Each word stands for the set of all stems that English endings could have been added to, and two
words are related if their sets meet. That relates some strangers too, such as CAR and CARED, which
only costs a grid one word. A stemming library would not do: seeds depend on these results, so they
must never change. For the same reason no Unicode property is consulted, apart from case folding,
which Unicode keeps stable.
"""

import re
from collections.abc import Iterable, Set
from functools import lru_cache
from importlib.resources import files
from itertools import combinations

_FUNCTION_WORDS = frozenset(["the", "and", "for"])
"""These, and words of one or two letters, give nothing away."""
_SHORTEST_STEM = 3
_LONGEST_PHRASE = 5

_TOKEN = re.compile("[a-z0-9\u00df-\u00f6\u00f8-\u0dff\u1e00-\u1fff]+")
# Thai, Chinese, Japanese and their neighbours put no spaces between words. Korean attaches endings.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u2e80-\U0003ffff]")

_ENDINGS = {
    "": "s es ed ing er est en n ly y ness ment ful less ish able ible al ance ence ant ent ion "
    "ation ist ism ity ive ize ous or ic ship hood ee ery age ure th",
    "e": "ed ing er est y ly ish able ible al ance ence ant ent ion ation ist ism ity ive ize "
    "ous or ic ee ery age ure th",
    "y": "ies ied ier iest ily iness iful iless iable ial iance ious ic ical ist ize ication",
    "ie": "ying",
    "le": "ly ility",
    "f": "ves",
    "fe": "ves",
    "man": "men",
    "d": "sion sive",
    "de": "sion sive",
    "t": "ce cy ssion",
}
"""For each end of a stem, the endings that take its place."""
_STEM_ENDS = {
    ending: [end for end, endings in _ENDINGS.items() if ending in endings.split()]
    for ending in " ".join(_ENDINGS.values()).split()
}

_IRREGULAR = {
    form: forms[0]
    for forms in map(str.split, (files(__package__) / "irregular.txt").read_text().split(","))
    for form in forms
}


@lru_cache(maxsize=2**14)
def answer_stems(word: str, answer: str) -> frozenset[str]:
    """The stems of an answer as a whole, and of each word in it if it is a phrase."""
    whole = "".join(_TOKEN.findall(folded := answer.casefold()))
    wholes = [word.casefold()] + ([] if _UNSPACED.search(folded) else [whole])
    return frozenset().union(*map(_stems, [*filter(None, wholes), *_content_words(folded)]))


class Answers:
    """The answers of one grid, each as its grid form and as it is written, and known by index."""

    def __init__(self, answers: Iterable[tuple[str, str]]) -> None:
        self._having: dict[str, list[int]] = {}
        self._unspaced: list[tuple[int, str]] = []
        for index, (word, answer) in enumerate(answers):
            for stem in (
                answer_stems(word, answer) if word.casefold() not in _FUNCTION_WORDS else ()
            ):
                self._having.setdefault(stem, []).append(index)
            if _UNSPACED.search(word):
                self._unspaced += [(index, word), (index, answer)]

    def given_away_by(self, clue: str) -> list[int]:
        """Those that a clue holds, or holds a word of, in any form."""
        found = {index for stem in _clue_stems(clue) for index in self._having.get(stem, ())}
        return sorted(found.union(index for index, text in self._unspaced if text in clue))


def related_pairs(stems: Iterable[Set[str]]) -> list[tuple[int, int]]:
    """The indices of each two of these sets that have a stem in common."""
    having: dict[str, list[int]] = {}
    for index, each in enumerate(stems):
        for stem in each:
            having.setdefault(stem, []).append(index)
    return sorted({pair for indices in having.values() for pair in combinations(indices, 2)})


@lru_cache(maxsize=2**14)
def _clue_stems(clue: str) -> frozenset[str]:
    """Words that follow one another count joined up too, since a grid has no spaces."""
    tokens = _TOKEN.findall(folded := clue.casefold())
    phrases = (
        "".join(tokens[first : first + size])
        for size in range(2, _LONGEST_PHRASE + 1)
        for first in range(len(tokens) - size + 1)
    )
    return frozenset(phrases).union(*map(_stems, _content_words(folded)))


def _content_words(folded: str) -> list[str]:
    tokens = _TOKEN.findall(folded)
    return [token for token in tokens if len(token) > 2 and token not in _FUNCTION_WORDS]


@lru_cache(maxsize=2**16)
def _stems(word: str) -> frozenset[str]:
    """A word, and whatever is left when one or two endings come off."""
    once = _without_an_ending(word)
    return frozenset(once.union(*map(_without_an_ending, once)))


def _without_an_ending(word: str) -> set[str]:
    stems = {word, _IRREGULAR.get(word, word)}
    for cut in range(1, len(word)):
        for end in _STEM_ENDS.get(word[cut:], ()):
            stem = word[:cut] + end
            is_doubled = not end and cut > 1 and word[cut - 1] == word[cut - 2]
            stems.update(
                each
                for each in (stem, stem[: -1 if is_doubled else None])
                if len(each) >= _SHORTEST_STEM
            )
    return stems
