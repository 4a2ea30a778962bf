"""Solving a puzzle at the keyboard, in a page or a frame that shows it."""

from itertools import pairwise
from math import atan2, pi

from puzzlemill.core.surface import MOVES
from puzzlemill.engines import engine_for

_KEYS = ["ArrowRight", "d", "ArrowDown", "a", "ArrowLeft", "q", "ArrowUp", "e"]
"""Clockwise from the right, an eighth of a turn apart."""


def solve(place, record):
    if record["kind"] != "crossword":
        steer(place, record)
        return
    for placed in record["puzzle"]["placements"]:
        write(place, record, placed)


def write(place, record, placed):
    """Type one of a crossword's words, in lower case."""
    number = record["puzzle"]["placements"].index(placed)
    place.locator(".clues li").nth(number).get_by_role("button").first.click()
    _keyboard(place).insert_text(placed["word"].lower())


def steer(place, record, moves=None, skip=0):
    """Make the key's first moves, by default all, but for those to `skip`."""
    place.locator(".field").focus()
    for key in _keys(record)[skip:moves]:
        _keyboard(place).press(key)


def _keys(record):
    if "cells" not in record["solution"]:
        return [_KEYS[2 * MOVES.index(move)] for move in record["solution"]["moves"]]
    view, keys = engine_for("maze").view(record["puzzle"]), []
    for cell, beyond in pairwise(record["solution"]["cells"]):
        (x, y) = view["centres"][cell]
        door_x, door_y = next(way["door"] for way in view["exits"][cell] if way["to"] == beyond)
        keys.append(_KEYS[round(atan2(door_y - y, door_x - x) / (pi / 4)) % 8])
    return keys


def _keyboard(place):
    return getattr(place, "page", place).keyboard
