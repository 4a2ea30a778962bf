"""Pictures of a crossword: the numbered grid with its clues, and the same with the answers in.

Right-to-left writing mirrors the picture and nothing else.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.scene import (
    INK,
    KEY,
    SEAM,
    Label,
    Lines,
    Listing,
    Point,
    Polygons,
    Scene,
    Shape,
    centre,
    square,
)
from puzzlemill.core.seams import SEAM_MARGIN, Gate, gate_label, gates, toward
from puzzlemill.core.surface import LEFT, RIGHT, Cell, Surface
from puzzlemill.engines.crossword.model import (
    BLOCK,
    DIRECTIONS,
    Clue,
    Crossword,
    Direction,
    Solution,
    View,
    view,
)
from puzzlemill.engines.crossword.sketch import sketch

# With fewer blocks than this they are black, like a newspaper's. More would drown the page.
_SOLID_PERCENT = 43
_GAP = "#e2e5e9"


def draw(shown: View, language: Language = ENGLISH) -> Scene:
    has_clues = len(shown["word_bank"]) < len(shown["clues"])
    clues = (
        _by_direction(shown, list(map(clue_text, shown["clues"])), language) if has_clues else []
    )
    return _scene(shown, {}, clues + word_bank(shown, language), language)


def draw_solved(crossword: Crossword, solution: Solution, language: Language = ENGLISH) -> Scene:
    shown = view(crossword)
    answers = {
        (row, col): letter
        for row, letters in enumerate(crossword["grid"])
        for col, letter in enumerate(letters)
        if letter != shown["grid"][row][col]
    }
    texts = [": ".join(filter(None, (p["answer"], p["clue"]))) for p in crossword["placements"]]
    listings = _by_direction(shown, texts, language)
    if crossword["unplaced"]:
        listings.append(
            Listing(language.gettext("Left out"), [("", ", ".join(crossword["unplaced"]))])
        )
    return _scene(shown, answers, [replace(each, is_needed=False) for each in listings], language)


def clue_text(clue: Clue) -> str:
    return f"{clue['clue']} ({clue['enumeration']})".lstrip()


def heading(direction: Direction, language: Language) -> str:
    return language.gettext("Across") if direction == "across" else language.gettext("Down")


def word_bank(shown: View, language: Language) -> list[Listing]:
    by_length = [
        (f"({length})", ", ".join(map("".join, words)))
        for length, words in groupby(shown["word_bank"], len)
    ]
    return [Listing(language.gettext("Words to fit in"), by_length)] if by_length else []


def seam_rule(surface: Surface, language: Language) -> str:
    return language.gettext(
        "On a {surface}, a word that leaves at a small letter carries on at its twin.",
        surface=language.surface(surface),
    )


def _by_direction(shown: View, texts: Sequence[str], language: Language) -> list[Listing]:
    listings = []
    for direction in DIRECTIONS:
        pairs = zip(shown["clues"], texts, strict=True)
        items = [
            (str(clue["number"]), text) for clue, text in pairs if clue["direction"] == direction
        ]
        listings += [Listing(heading(direction, language), items)] if items else []
    return listings


def _scene(
    shown: View, answers: Mapping[Cell, str], listings: Sequence[Listing], language: Language
) -> Scene:
    surface, page = Surface.of(shown), _Page(shown, answers)
    shapes = list(page.shapes())
    if shown["writing"] == "rtl":
        shapes = [_mirrored(shape, surface.cols) for shape in shapes]
    return Scene(
        surface.rows,
        surface.cols,
        shapes,
        sketch=sketch(shown, answers, page.gates, BLOCK if page.is_solid else "·"),
        alt=language.ngettext(
            "A crossword of {count:,} word in {rows} by {cols} cells on a {surface}.",
            "A crossword of {count:,} words in {rows} by {cols} cells on a {surface}.",
            len(shown["clues"]),
            rows=surface.rows,
            cols=surface.cols,
            surface=language.surface(surface),
        ),
        margin=SEAM_MARGIN + 0.3 if page.gates else 0.2,
        caption=seam_rule(surface, language) if page.gates else "",
        listings=listings,
        writing=shown["writing"],
    )


class _Page:
    """A grid as it is drawn for left-to-right writing."""

    def __init__(self, shown: View, answers: Mapping[Cell, str]) -> None:
        self._surface = surface = Surface.of(shown)
        self._answers = answers
        self._cells = {
            (row, col): letter
            for row, letters in enumerate(shown["grid"])
            for col, letter in enumerate(letters)
        }
        self._blocks = [cell for cell, letter in self._cells.items() if letter == BLOCK]
        self.is_solid = 100 * len(self._blocks) < _SOLID_PERCENT * surface.size
        self._numbers = {clue["cells"][0]: str(clue["number"]) for clue in shown["clues"]}
        links = {pair for clue in shown["clues"] for pair in pairwise(clue["cells"])}
        self.gates = gates(surface, lambda cell, way: (cell, surface.step(cell, way)) in links)

    def shapes(self) -> Iterator[Shape]:
        yield Polygons([square(cell) for cell in self._blocks], INK if self.is_solid else _GAP)
        yield Lines(self._glued_sides(), 0.05, SEAM, dash=0.15)
        outlines = (square(cell) for cell, letter in self._cells.items() if letter != BLOCK)
        yield Lines([[*corners, corners[0]] for corners in outlines], 0.04)
        for (row, col), number in self._numbers.items():
            yield Label((col + 0.07, row + 0.19), number, 0.26, anchor="start")
        for cell, given in self._cells.items():
            if given != BLOCK and (letter := given or self._answers.get(cell)):
                x, y = centre(cell)
                yield Label((x, y + 0.09), letter, 0.56, INK if given else KEY, bold=bool(given))
        yield Polygons([_arrow(gate) for gate in self.gates], SEAM)
        for gate in self.gates:
            yield replace(gate_label(gate), at=toward(gate.cell, gate.direction, 1.15))

    def _glued_sides(self) -> list[list[Point]]:
        surface = self._surface
        sides: list[list[Point]] = []
        if surface.wraps_across:
            sides += [[(x, 0), (x, surface.rows)] for x in (0, surface.cols)]
        if surface.wraps_down:
            sides += [[(0, y), (surface.cols, y)] for y in (0, surface.rows)]
        return sides


def _arrow(gate: Gate) -> list[Point]:
    """A small arrowhead outside a gate's cell, pointing the way that the word runs."""
    is_across = gate.direction in (RIGHT, LEFT)
    x, y = toward(gate.cell, gate.direction, 0.67)
    corners = [(0.1, 0), (-0.1, 0.15), (-0.1, -0.15)]
    return [(x + on, y + off) if is_across else (x + off, y + on) for on, off in corners]


def _mirrored(shape: Shape, cols: int) -> Shape:
    def flipped(runs: Sequence[Sequence[Point]]) -> list[list[Point]]:
        return [[(cols - x, y) for x, y in run] for run in runs]

    match shape:
        case Lines(strokes):
            return replace(shape, strokes=flipped(strokes))
        case Polygons(outlines):
            return replace(shape, outlines=flipped(outlines))
        case Label((x, y), anchor=anchor):
            return replace(shape, at=(cols - x, y), anchor="end" if anchor == "start" else anchor)
    return shape
