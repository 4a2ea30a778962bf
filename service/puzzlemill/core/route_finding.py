"""Finding a route in prose, such as a language model's reply.

A *run* is a sequence of moves in one style: names in capitals, names in lower case, English words,
arrows, or cells' numbers. Prose is full of short runs ("up", "in", "R means right") and of drafts,
so the route is taken to be the last run that is at least half as long as the longest.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

_WORDS = {"right": "R", "down": "D", "left": "L", "up": "U"}
_LIST_NUMBER = re.compile(
    r"^[ \t*-]{0,8}(?:[0-9]{1,7}[.)] |(?:step|move) [0-9]{1,7}[.:])", re.MULTILINE | re.IGNORECASE
)
_LATEX_COMMAND = re.compile(r"\\[a-z]++")
_SEPARATOR = r"""[ \t\r,;、"'`*>/\\{}\-]"""
_JOINING_WORD = r"\b(?:and|then)\b"
_PLACE_REACHED = r"(?:to )?\([0-9]{1,4}, ?[0-9]{1,4}\)"
_ARROW, _CELL = "[←↑→↓↖↗↘↙]", "[0-9]+"


def find_route(text: str, names: tuple[str, ...], start: int | None = None) -> str:
    """The moves, with spaces between them. Given a `start`, a list of cells from it will do too."""
    prose = _LATEX_COMMAND.sub(" ", _LIST_NUMBER.sub("", text))
    runs = sorted(_runs(prose, names, start))
    longest = max((len(steps) for _, steps in runs), default=0)
    return next((" ".join(steps) for _, steps in runs[::-1] if 2 * len(steps) >= longest), "")


def _runs(text: str, names: tuple[str, ...], start: int | None) -> Iterator[tuple[int, list[str]]]:
    """Where each run ends, and its steps."""
    for step, run in _patterns(names):
        for found in run.finditer(text):
            # The d of "and" is no move down, nor the n of "then" a move north.
            written = step.findall(re.sub(_JOINING_WORD, " ", found[0]))
            steps = [_WORDS.get(each.lower(), each) for each in written]
            if not steps[0].isdecimal() or (steps[0] == str(start) and len(steps) > 1):
                yield found.end(), steps


@cache
def _patterns(names: tuple[str, ...]) -> Sequence[tuple[re.Pattern[str], re.Pattern[str]]]:
    """For each style, one step and one run. They never backtrack, so they take linear time."""
    capitals = "|".join(sorted(names, key=len, reverse=True))
    spelt = [capitals, capitals.lower()]
    if set(names) <= set(_WORDS.values()):
        spelt.append(f"(?i:{'|'.join(_WORDS)})")
    # An arrow between two names or numbers only parts them.
    between_names = f"{_SEPARATOR}|→|{_JOINING_WORD}|{_PLACE_REACHED}"
    runs = {step: _run_of(_whole_word(step), between_names) for step in spelt}
    runs[_CELL] = _run_of(_whole_word(_CELL), f"{_SEPARATOR}|→")
    runs[_ARROW] = _run_of(_ARROW, _SEPARATOR)
    return [(re.compile(step), re.compile(run)) for step, run in runs.items()]


def _whole_word(step: str) -> str:
    """Steps written together, such as RRD, but not the ends of "I'd" or "l'eau"."""
    return rf"(?<![A-Za-z0-9])(?<![A-Za-z]['’])(?:{step})++(?![A-Za-z0-9]|['’][a-z])"


def _run_of(word: str, between: str) -> str:
    """A blank line ends a run."""
    gap = rf"(?:{between})*+(?:\n(?:{between})*+)?"
    return rf"{word}(?:{gap}{word})*+"
