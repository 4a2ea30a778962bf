"""A maze's or snake's solution as a player would make it: by keys, or by points on the screen."""

import re
from itertools import pairwise
from math import atan2, dist, pi
from typing import NamedTuple

from playwright.sync_api import expect

from puzzlemill.core.surface import MOVES, Surface
from puzzlemill.engines import engine_for

_KEYS = ["ArrowRight", "d", "ArrowDown", "a", "ArrowLeft", "q", "ArrowUp", "e"]
_OFFSETS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


class Step(NamedTuple):
    key: str
    back_key: str
    start: tuple
    aim: tuple
    """The next cell's centre or, for a seam, its letter."""
    is_seam: bool


class Route:
    def __init__(self, record):
        self.record, self.id = record, record["id"]
        self.view = engine_for(record["kind"]).view(record["puzzle"])
        self.steps = list(self._over_graph() if "links" in self.view else self._over_squares())

    @property
    def first_seam(self):
        return next((place for place, step in enumerate(self.steps) if step.is_seam), None)

    def press(self, page, first=0, stop=None):
        for step in self.steps[first:stop]:
            page.keyboard.press(step.key)

    def strokes(self):
        """The points of each stretch between seams."""
        stroke = []
        for step in self.steps:
            stroke = [*(stroke or [step.start]), step.aim]
            if step.is_seam:
                yield stroke
                stroke = []
        if stroke:
            yield stroke

    def on_screen(self, page, points):
        """For a board that fits its frame."""
        box, view = page.locator(".board").bounding_box(), self.view
        wide, high = view.get("extent") or (view["cols"], view["rows"])
        glued = view["surface"] != "plane", view["surface"] in ("torus", "klein")
        across, down = (2.1 if is_glued else 0.6 for is_glued in glued)
        side = min(box["width"] / (wide + across), box["height"] / (high + down), 96)
        left, top = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return [(left + (x - wide / 2) * side, top + (y - high / 2) * side) for x, y in points]

    def _over_squares(self):
        puzzle = self.record["puzzle"]
        surface, cell = Surface.of(puzzle), tuple(puzzle.get("start") or puzzle["body"][0])
        for direction in map(MOVES.index, self.record["solution"]["moves"]):
            (row, col), (right, down) = cell, _OFFSETS[direction]
            cell = surface.step(cell, direction)
            keys = _KEYS[2 * direction], _KEYS[2 * (direction ^ 2)]
            start, aim = (col + 0.5, row + 0.5), (col + right + 0.5, row + down + 0.5)
            yield Step(*keys, start, aim, cell != (row + down, col + right))

    def _over_graph(self):
        centres, exits = self.view["centres"], self.view["exits"]

        def door(cell, beyond):
            return next(way["door"] for way in exits[cell] if way["to"] == beyond)

        def key(cell, beyond):
            (x, y), (to_x, to_y) = centres[cell], door(cell, beyond)
            return _KEYS[round(atan2(to_y - y, to_x - x) * 4 / pi) % 8]

        for cell, to in pairwise(self.record["solution"]["cells"]):
            aim, is_seam = centres[to], dist(centres[cell], centres[to]) > 2.1
            if is_seam:
                letters = [gate["at"] for gate in self.view["gates"]]
                if self.view["inset"]:
                    # After a weave's tunnel, the letter lies straight ahead of the door.
                    axis = int(centres[cell][1] == door(cell, to)[1])
                    letters = [at for at in letters if at[axis] == centres[cell][axis]]
                aim = min(letters, key=lambda at: dist(at, door(cell, to)))
            yield Step(key(cell, to), key(to, cell), centres[cell], aim, is_seam)


def drag_finger(page, points):
    device = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(points) - 1)]
    for kind, (x, y) in zip(kinds, points, strict=True):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def drag_mouse(page, points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def expect_moves(page, count):
    expect(page.locator(".score")).to_have_text(re.compile(rf"^{count} "))
