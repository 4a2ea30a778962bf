"""The parameters that suit each difficulty. They are frozen, so a command stays the same job."""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import Difficulty
from puzzlemill.core.text import counted
from puzzlemill.engines.crossword.pool import letters_in
from puzzlemill.words.word_list import Entry

# A puzzle's size is its number of words times the square of their mean length.
_LEAST_SIZE: dict[Difficulty, int] = {"easy": 0, "medium": 350, "hard": 850, "expert": 1650}
_USUAL_SIZE: dict[Difficulty, int] = {"easy": 253, "medium": 674, "hard": 1376, "expert": 2472}
_DENSE_SIDES: dict[str, dict[Difficulty, int]] = {
    "american": {"easy": 8, "medium": 13, "hard": 18, "expert": 24},
    "british": {"easy": 7, "medium": 11, "hard": 15, "expert": 21},
}
_NEWSPAPER_SIDES: dict[Difficulty, int] = {"easy": 7, "medium": 11, "hard": 15, "expert": 21}


def preset(difficulty: Difficulty, given: Mapping[str, Any]) -> dict[str, Any]:
    """A freeform puzzle is as hard as it has words, and any other as it is large."""
    if given.get("generator") == "newspaper":
        side = _NEWSPAPER_SIDES[difficulty]
        return {} if given.keys() & {"pattern", "rows", "cols"} else {"rows": side, "cols": side}
    if given.get("generator") != "dense":
        return {} if given.get("require_all") else {"word_count": difficulty}
    if given.keys() & {"pattern", "rows", "cols"}:
        return {}
    style = given.get("style") or ("mini" if difficulty == "easy" else "british")
    sides = _DENSE_SIDES.get(str(style))
    if sides is None:
        return {"style": style}
    # The everyday list has only short words, so it takes more of them.
    is_roomier = style == "british" and given.get("words", "everyday") == "everyday"
    side = sides[difficulty] + 2 * (is_roomier and difficulty != "easy")
    return {"style": style, "rows": side, "cols": side}


def word_count_for(difficulty: Difficulty, pool: Sequence[Entry]) -> int:
    """How many of these words make a freeform puzzle of a difficulty: all, if all would."""
    size = letters_in(pool) ** 2 // len(pool)
    suitable = len(pool) * _USUAL_SIZE[difficulty] // size
    if size < _LEAST_SIZE[difficulty]:
        raise InputError(
            f"{counted(len(pool), 'word')} of this length are too few for the difficulty "
            f"{difficulty}, which takes about {suitable}.",
            "words",
        )
    return len(pool) if 4 * size <= 5 * _USUAL_SIZE[difficulty] else max(2, suitable)
