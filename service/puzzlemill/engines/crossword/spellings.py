"""The ways to type a crossword's answer, for quizzes that can only compare text.

The checker ignores case, spaces and punctuation, and takes each letter as the grid has it or as any
word through its cell spells it. A quiz must be given those spellings one by one. So an answer is
cut into pieces (letters, breaks between words, apostrophes and other signs), each piece has a few
ways to be typed, and a spelling is one choice for each piece.
"""

import math
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import regex

from puzzlemill.engines.crossword.checker import FormsByCell, is_right
from puzzlemill.engines.crossword.model import Placement
from puzzlemill.words.spelling import CHARACTER, Spelling, counting_spelling, typing_of

_MOST_CHOICES = 100
# As written, and as in the grid.
_CONSISTENT_LETTER_WAYS = 2

_PIECE = regex.compile(rf"(?<gap>[\s\p{{Pd}}/_]+)|(?<apostrophe>['’‘ʼ`´＇])|{CHARACTER}")
_REPLACEMENTS = {"gap": (" ", "", "-"), "apostrophe": ("'", "’", ""), "sign": ("",)}
# Small letters that `str.lower` does not give for their capitals: I, İ and Σ.
_IRREGULAR_SMALL_LETTERS = "ıiς"


class _Piece(NamedTuple):
    sort: str
    ways: Sequence[str]
    """First as it is written. Then come a sign's replacements, or a letter's form in the grid."""


def spellings(placement: Placement, forms: FormsByCell) -> list[str]:
    """What the checker accepts for an entry, first as people spell it. Case is left to the quiz."""
    pieces = list(_pieces(placement, forms))
    consistent = list(_choices(pieces))
    candidates = [*consistent, placement["word"], *map(str.lower, consistent)]
    for mixed in (["letter"], _REPLACEMENTS, ["letter", *_REPLACEMENTS]):
        candidates += _choices(pieces, mixed)
    return [
        spelling
        for spelling in _distinct([" ".join(each.split()) for each in candidates])
        if "\\" not in spelling and is_right(spelling, placement, forms)
    ]


def letters(placement: Placement, forms: FormsByCell) -> list[list[str]]:
    """For each of an entry's cells, what the checker accepts there, in capitals and small."""
    typing = typing_of(placement["word"], placement["answer"])
    return [
        [
            way
            for form in sorted(forms[row, col])
            for way in dict.fromkeys([form, form.lower(), *_IRREGULAR_SMALL_LETTERS])
            if typing.word(way) == form
        ]
        for row, col in placement["cells"]
    ]


def _pieces(placement: Placement, forms: FormsByCell) -> Iterator[_Piece]:
    answer, cells = unicodedata.normalize("NFC", placement["answer"]), placement["cells"]
    typing, counting = typing_of(placement["word"], answer), counting_spelling(answer, len(cells))
    ahead = zip(cells, Spelling().cells(placement["word"]), strict=False)
    for found in _PIECE.finditer(answer):
        written = found[0]
        if not typing.cells(written):
            sort = found.lastgroup or "sign"
            yield _Piece(sort, [written, *_REPLACEMENTS[sort]])
            continue
        # One letter may fill several cells, as ß does, and Ä where it is written AE.
        filled = islice(ahead, len(counting.cells(written)) if counting else 0)
        choices = [[in_grid, *sorted(forms[row, col])] for (row, col), in_grid in filled]
        ways = [written]
        for capitals in map("".join, product(*choices)):
            cases = [_small(capitals, typing), capitals]
            ways += cases if written.islower() else reversed(cases)
        yield _Piece("letter", ways)


def _choices(pieces: Sequence[_Piece], mixed: Collection[str] = ()) -> Iterator[str]:
    """A spelling for each choice of ways, or none at all if there are too many choices.

    Pieces of the `mixed` sorts are chosen one by one. Those of any other sort are chosen alike, so
    that a spelling has, say, every accent or none.
    """
    ways = [_distinct(each.ways) if each.sort in mixed else each.ways for each in pieces]
    groups = [place if each.sort in mixed else each.sort for place, each in enumerate(pieces)]
    counts = {
        group: _CONSISTENT_LETTER_WAYS if group == "letter" else len(options)
        for group, options in zip(groups, ways, strict=True)
    }
    if math.prod(counts.values()) <= _MOST_CHOICES:
        for picks in product(*map(range, counts.values())):
            pick = dict(zip(counts, picks, strict=True))
            yield "".join(options[pick[group]] for group, options in zip(groups, ways, strict=True))


def _small(capitals: str, typing: Spelling) -> str:
    is_turkish = typing.language == "tr"
    return (capitals.replace("I", "ı").replace("İ", "i") if is_turkish else capitals).lower()


def _distinct(texts: Sequence[str]) -> list[str]:
    """The first of each set of texts that differ only in case.

    Letters are lowered one by one, as some quizzes do, which keeps a final ς apart from Σ.
    """
    firsts: dict[str, str] = {}
    for text in texts:
        firsts.setdefault("".join(map(str.lower, text)), text)
    return list(firsts.values())
