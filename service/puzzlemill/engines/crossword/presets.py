"""The parameters that suit each band. They are frozen, so that a command stays the same job."""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import Band
from puzzlemill.core.text import counted
from puzzlemill.engines.crossword.pool import letters_in
from puzzlemill.words.word_list import Entry

# A puzzle's bulk is its number of words times the square of their mean length.
_LEAST_BULK: dict[Band, int] = {"easy": 0, "medium": 350, "hard": 850, "expert": 1650}
_USUAL_BULK: dict[Band, int] = {"easy": 253, "medium": 674, "hard": 1376, "expert": 2472}
_DENSE_SIDES: dict[str, dict[Band, int]] = {
    "american": {"easy": 8, "medium": 13, "hard": 18, "expert": 24},
    "british": {"easy": 7, "medium": 11, "hard": 15, "expert": 21},
}


def preset(band: Band, given: Mapping[str, Any]) -> dict[str, Any]:
    """A freeform puzzle gets the band by its number of words, and a dense one by its size."""
    if given.get("generator") != "dense":
        return {} if given.get("require_all") else {"word_count": band}
    if given.keys() & {"pattern", "rows", "cols"}:
        return {}
    style = given.get("style") or ("mini" if band == "easy" else "british")
    sides = _DENSE_SIDES.get(str(style))
    if sides is None:
        return {"style": style}
    # The everyday list has only short words, so it takes more of them.
    is_roomier = style == "british" and given.get("words", "everyday") == "everyday"
    side = sides[band] + 2 * (is_roomier and band != "easy")
    return {"style": style, "rows": side, "cols": side}


def word_count_for(band: Band, pool: Sequence[Entry]) -> int:
    """How many of these words make a freeform puzzle of a band: all of them, if all would."""
    bulk = letters_in(pool) ** 2 // len(pool)
    suitable = len(pool) * _USUAL_BULK[band] // bulk
    if bulk < _LEAST_BULK[band]:
        raise InputError(
            f"{counted(len(pool), 'word')} of this length are too few for the band {band}, "
            f"which takes about {suitable}.",
            "words",
        )
    return len(pool) if 4 * bulk <= 5 * _USUAL_BULK[band] else max(2, suitable)
