"""Pictures of a solution: a strip of panels for print, and an animation.

A snake's route crosses and retraces itself, so one line on one board cannot be followed. The strip
starts a new panel wherever the route would touch itself, with the snake as it then lies.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from math import ceil

from puzzlemill.core.errors import InputError
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.scene import (
    INK,
    MUTED,
    START,
    Disc,
    During,
    Label,
    Lines,
    Listing,
    Point,
    Polygons,
    Scene,
    Shape,
)
from puzzlemill.core.surface import MOVES, Cell, Surface
from puzzlemill.engines.snake import drawing
from puzzlemill.engines.snake.checker import walk
from puzzlemill.engines.snake.model import Snake, Solution
from puzzlemill.engines.snake.sketch import sketch

MAX_MOVES_SHOWN = 20_000
"""The longest route that is animated, or written out under its strip."""

_MOST_PANELS = 12
_FEWEST_PANELS, _CELLS_IN_ALL = 4, 900
"""A large board gets fewer panels, so that they stay large enough to read."""
_MOST_LEGS = 20
_PALE_BODY = "#9ccfbb"
_TITLE_ROOM = 0.9
_PAUSE_FRAMES = 8


class Playback:
    """A solution played through. Its methods give the state after `made` moves."""

    def __init__(self, snake: Snake, solution: Solution) -> None:
        self.snake, self.surface = snake, Surface.of(snake)
        self.moves = solution["moves"] or ""
        self._trail, self.meals, _ = walk(snake, self.moves)

    def head(self, made: int) -> Cell:
        """The head's cell. A negative `made` counts back along the starting body."""
        return self.surface.cell(self._trail[len(self.snake["body"]) - 1 + made])

    def length(self, made: int) -> int:
        return len(self.snake["body"]) + bisect_left(self.meals, made)

    def pose(self, made: int) -> list[Cell]:
        return [self.head(made - segment) for segment in range(self.length(made))]

    def eaten_between(self, first: int, last: int) -> dict[Cell, list[int]]:
        numbers = range(bisect_right(self.meals, first), bisect_right(self.meals, last))
        return drawing.numbers_by_cell((each + 1, self.snake["foods"][each]) for each in numbers)

    def stretches(self) -> Iterator[tuple[int, int]]:
        """The route in parts that do not touch themselves, cut at a meal where there is one."""
        first = 0
        while True:
            last, seen = first, {self.head(first)}
            while last < len(self.moves) and self.head(last + 1) not in seen:
                last += 1
                seen.add(self.head(last))
            if last == len(self.moves):
                yield first, last
                return
            last = max((meal for meal in self.meals if first < meal <= last), default=last)
            yield first, last
            first = last


def draw_solved(snake: Snake, solution: Solution, language: Language = ENGLISH) -> Scene:
    playback = Playback(snake, solution)
    surface, margin = playback.surface, drawing.margin_of(playback.surface)
    panels = min(_MOST_PANELS, max(_FEWEST_PANELS, _CELLS_IN_ALL // surface.size))
    stretches = list(islice(playback.stretches(), panels))
    # A panel's size, with room for its title and for the letters of any seams.
    wide = surface.cols + (2 if surface.wraps_across else 1)
    high = surface.rows + (3 if surface.wraps_down else 2)
    panels_per_row = min(
        range(len(stretches), 0, -1),
        key=lambda count: max(count * wide, ceil(len(stretches) / count) * high),
    )
    shapes: list[Shape] = []
    lines: list[str] = []
    for number, (first, last) in enumerate(stretches):
        down, across = divmod(number, panels_per_row)
        if last > first + 1:
            title = language.gettext("Moves {first}–{last}", first=first + 1, last=last)
        else:
            title = language.gettext("Move {number}", number=last)
        at = (surface.cols / 2, -_TITLE_ROOM / 2 - (margin if surface.wraps_down else 0.1))
        size, largest = 0.4 + surface.cols / 80, min(0.8, 1.7 * wide / len(title))
        panel = [Label(at, title, size, MUTED, may_grow_to=largest), *_panel(playback, first, last)]
        corner = (across * wide + (wide - surface.cols) / 2, down * high + _TITLE_ROOM)
        shapes += [_shifted(shape, corner[0], corner[1] + surface.wraps_down) for shape in panel]
        lines += ["", title, *_panel_sketch(playback, first, last)]
    shown = stretches[-1][1]
    is_cut = shown < len(playback.moves)
    # Translators: The count is of moves, which the sentence before this one names.
    cut = language.ngettext(
        "The pictures show the first {count:,}.", "The pictures show the first {count:,}.", shown
    )
    drawn = language.ngettext(
        "Its route is drawn in {count:,} part.",
        "Its route is drawn in {count:,} parts.",
        len(stretches),
    )
    return Scene(
        ceil(len(stretches) / panels_per_row) * high - 1,
        panels_per_row * wide,
        shapes,
        sketch=lines[1:],
        alt=language.sentences(drawing.described(snake, language), drawn),
        margin=0.8 if surface.wraps_down else 0.1,
        caption=language.sentences(summary(solution, language), cut if is_cut else ""),
        listings=[replace(_legs(playback, language), is_needed=is_cut)]
        if len(playback.moves) <= MAX_MOVES_SHOWN
        else [],
    )


def animate(snake: Snake, solution: Solution, language: Language = ENGLISH) -> Scene:
    """Each link of the body is drawn once, and shown for as long as the snake lies on it."""
    playback = Playback(snake, solution)
    total = len(playback.moves)
    if total > MAX_MOVES_SHOWN:
        raise InputError(f"An animation has at most {MAX_MOVES_SHOWN:,} moves, not {total:,}.")

    def during(first: int, stop: int, shapes: Sequence[Shape]) -> During:
        """Show shapes from move `first` until move `stop`, allowing for the pause at each end."""
        return During(
            first + _PAUSE_FRAMES if first > 0 else 0,
            stop + _PAUSE_FRAMES * (2 if stop > total else 1),
            shapes,
        )

    shapes = [*drawing.board(snake), *drawing.outline(snake)]
    # The link that a move adds disappears on the first move that takes the tail past its start.
    gone = 0
    for made in range(2 - len(snake["body"]), total + 1):
        while gone <= total and gone - playback.length(gone) + 1 < made:
            gone += 1
        if gone > made:
            link = [playback.head(made - 1), playback.head(made)]
            stroke = drawing.line(playback.surface, link, drawing.BODY_WIDTH, START)
            shapes.append(during(made, gone, [stroke]))
    shapes += drawing.spine(snake)
    for number, (due, eaten) in enumerate(pairwise([0, *playback.meals])):
        food = drawing.foods({snake["foods"][number]: [number + 1]})
        shapes.append(during(due, eaten, list(food)))
    facing = [drawing.heading(playback.surface, snake["body"]), *map(MOVES.index, playback.moves)]
    for made, direction in enumerate(facing):
        shapes.append(during(made, made + 1, list(drawing.head(playback.head(made), direction))))
    return replace(
        drawing.draw(snake, language),
        shapes=shapes,
        caption=summary(solution, language),
        listings=(),
        frames=total + 1 + 2 * _PAUSE_FRAMES,
    )


def _panel(playback: Playback, first: int, last: int) -> Iterator[Shape]:
    yield from drawing.board(playback.snake)
    yield from drawing.outline(playback.snake)
    yield from drawing.body(playback.surface, playback.pose(first), _PALE_BODY)
    cells = [playback.head(made) for made in range(first, last + 1)]
    yield drawing.line(playback.surface, cells, 0.09, INK)
    yield from drawing.foods(playback.eaten_between(first, last), is_needed=False)
    # An arrowhead lies on the line between two cells, where no food can hide it.
    corners = ((0.66, 0), (0.38, 0.16), (0.38, -0.16))
    yield Polygons(
        [
            [drawing.beside(cell, MOVES.index(move), *corner) for corner in corners]
            for cell, move in zip(cells, playback.moves[first:last], strict=False)
        ]
    )


def _panel_sketch(playback: Playback, first: int, last: int) -> list[str]:
    letters = {playback.head(made): playback.moves[made] for made in range(first + 1, last)}
    marks = letters | {playback.head(last): "*"}
    return sketch(playback.snake, playback.pose(first), playback.eaten_between(first, last), marks)


def summary(solution: Solution, language: Language) -> str:
    length = solution["length"] or 0
    if solution.get("unique"):
        return language.ngettext(
            "The only shortest route takes {count:,} move.",
            "The only shortest route takes {count:,} moves.",
            length,
        )
    if solution["optimal"]:
        return language.ngettext(
            "A shortest route takes {count:,} move.",
            "A shortest route takes {count:,} moves.",
            length,
        )
    return language.ngettext(
        "This route takes {count:,} move.", "This route takes {count:,} moves.", length
    )


def _legs(playback: Playback, language: Language) -> Listing:
    if not playback.meals:
        return Listing(language.gettext("Moves"), [("", playback.moves)])
    legs = [playback.moves[first:last] for first, last in pairwise([0, *playback.meals])]
    together = 1 if len(legs) <= _MOST_LEGS else 10
    items = [
        (str(leg + 1), " ".join(legs[leg:][:together])) for leg in range(0, len(legs), together)
    ]
    return Listing(language.gettext("Moves to each food"), items)


def _shifted(shape: Shape, right: float, down: float) -> Shape:
    def shifted(points: Sequence[Point]) -> list[Point]:
        return [(x + right, y + down) for x, y in points]

    match shape:
        case Lines():
            return replace(shape, strokes=list(map(shifted, shape.strokes)))
        case Polygons():
            return replace(shape, outlines=list(map(shifted, shape.outlines)))
        case Disc():
            return replace(shape, centre=shifted([shape.centre])[0])
        case Label():
            return replace(shape, at=shifted([shape.at])[0])
        case During():
            return replace(shape, shapes=[_shifted(part, right, down) for part in shape.shapes])
