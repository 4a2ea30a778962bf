"""Choosing a text maze's start and goal from its marks, its note and its doors.

No mark is ignored in silence: one that is not used, or whose meaning is a guess, is warned of.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import option, with_options
from puzzlemill.core.surface import Cell
from puzzlemill.core.text import some_of
from puzzlemill.core.warnings import warn

End: TypeAlias = Literal["start", "goal"]
Door: TypeAlias = Sequence[Cell]
"""The cells of one gap in the outer wall, in reading order."""

LABELS: dict[End, Sequence[str]] = {
    "start": ("S", "START", "IN", "ENTRY", "ENTRANCE", "A", "@"),
    "goal": ("E", "END", "EXIT", "OUT", "G", "GOAL", "F", "FINISH", "B", "$"),
}
"""The marks whose meaning is known. Of several in one maze, the first here is used."""

_NOTED_ENDS = re.compile(r"from \[(\d{1,9}), (\d{1,9})\] to \[(\d{1,9}), (\d{1,9})\]")
_ADVICE = with_options("For others, give {start} and {goal}.")


class Mark(NamedTuple):
    label: str
    """In upper case."""
    cell: Cell

    def __str__(self) -> str:
        return f"{self.label} at {list(self.cell)}"


def is_known(label: str) -> bool:
    return any(label.upper() in labels for labels in LABELS.values())


def marked_ends(marks: Sequence[Mark], given: dict[End, Cell], text: str) -> dict[End, Cell]:
    """The ends that options give, then known marks, then a note, then any other marks."""
    ends, unused = dict(given), sorted(set(marks))
    for end, labels in LABELS.items():
        present = {mark.label for mark in unused}
        label = next((label for label in labels if label in present), None)
        found = [mark for mark in unused if mark.label == label]
        unused = [mark for mark in unused if mark.label != label]
        if len(found) > 1 and end not in ends:
            places = f"{list(found[0].cell)} and {list(found[1].cell)}"
            advice = "Keep one, or give " + option(end) + "."
            raise InputError(f"The mark {label} is at both {places}. " + advice)
        if found:
            ends.setdefault(end, found[0].cell)
    if noted := _NOTED_ENDS.search(text):
        ends.setdefault("start", (int(noted[1]), int(noted[2])))
        ends.setdefault("goal", (int(noted[3]), int(noted[4])))
    missing = [end for end in LABELS if end not in ends]
    if 0 < len(unused) <= len(missing):
        taken = dict(zip(missing[-len(unused) :], unused, strict=True))
        guesses = " and ".join(f"{mark} for the {end}" for end, mark in taken.items())
        warn(f"Taking {guesses}. " + _ADVICE)
        return ends | {end: mark.cell for end, mark in taken.items()}
    if unused := [mark for mark in unused if mark.cell not in ends.values()]:
        warn(f"These marks are read as open cells: {some_of(list(map(str, unused)))}. " + _ADVICE)
    return ends


def completed(
    ends: dict[End, Cell], doors: Sequence[Door], outermost: tuple[Cell, Cell], are_corners: bool
) -> tuple[Cell, Cell]:
    """Put each missing end at a door, or else at the first or last open cell: the `outermost`."""
    missing = [end for end in LABELS if end not in ends]
    free = [door for door in doors if set(door).isdisjoint(ends.values())]
    if missing and len(free) >= len(missing):
        usual, is_clear = (free[0][0], free[-1][-1]), len(free) == len(missing)
        reason = f"The outer wall has {len(doors)} doors"
    else:
        usual, is_clear = outermost, are_corners and not free and not ends
        reason = f"No mark or door shows the {' and '.join(missing)}"
    start, goal = ends.get("start", usual[0]), ends.get("goal", usual[1])
    if missing and not is_clear:
        warn(f"{reason}, so the route runs from {list(start)} to {list(goal)}. " + _ADVICE)
    return start, goal
