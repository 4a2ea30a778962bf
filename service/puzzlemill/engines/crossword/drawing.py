"""Pictures of a crossword: the numbered grid with its clues, and the same with the answers in.

A freeform grid is cropped to its words. Right-to-left writing mirrors the picture and nothing else.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import regex

from puzzlemill.core.direction import RIGHT_TO_LEFT_MARK, isolated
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
from puzzlemill.core.seams import SEAM_MARGIN, Gate, gate_label, toward
from puzzlemill.core.surface import DOWN, LEFT, OFFSETS, RIGHT, Cell, Surface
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
from puzzlemill.engines.crossword.sketch import gates_of, sketch
from puzzlemill.words.spelling import Writing

# With fewer blocks than this they are black, like a newspaper's. More would drown the page.
_SOLID_PERCENT = 43
_SEAM_MARK = "†"


def draw(shown: View, language: Language = ENGLISH) -> Scene:
    clues = clue_listings(shown, suits_lengths(shown), language)
    return _scene(shown, {}, clues + word_bank(shown, language), language)


def draw_solved(crossword: Crossword, solution: Solution, language: Language = ENGLISH) -> Scene:
    shown = view(crossword)
    answers = {
        (row, col): letter
        for row, letters in enumerate(crossword["grid"])
        for col, letter in enumerate(letters)
        if letter != shown["grid"][row][col]
    }
    is_reversed = shown["writing"] == "rtl"
    texts = [
        ": ".join(isolated(text, is_reversed) for text in (each["answer"], each["clue"]) if text)
        for each in crossword["placements"]
    ]
    listings = by_direction(shown, texts, language)
    if crossword["unplaced"]:
        listings.append(
            Listing(language.gettext("Left out"), [("", ", ".join(crossword["unplaced"]))])
        )
    return _scene(shown, answers, [replace(each, is_needed=False) for each in listings], language)


def suits_lengths(shown: View) -> bool:
    """An American grid, in which every letter is in two words, goes without them."""
    crossings = Counter(cell for clue in shown["clues"] for cell in clue["cells"])
    return min(crossings.values()) < 2


def clue_listings(shown: View, has_lengths: bool, language: Language) -> list[Listing]:
    if len(shown["word_bank"]) == len(shown["clues"]):
        return []
    texts = [
        clue_text(clue, shown["writing"])
        if has_lengths or not clue["clue"]
        else isolated(clue["clue"], shown["writing"] == "rtl")
        for clue in shown["clues"]
    ]
    return by_direction(shown, texts, language)


def clue_text(clue: Clue, writing: Writing) -> str:
    """The clue and its length. From right to left, the parts of a length also run that way."""
    length = clue["enumeration"]
    if writing == "rtl":
        length = regex.sub(r"\D", rf"{RIGHT_TO_LEFT_MARK}\g<0>{RIGHT_TO_LEFT_MARK}", length)
    return f"{isolated(clue['clue'], writing == 'rtl')} ({length})".lstrip()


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


def seam_note(language: Language) -> str:
    return language.gettext("A clue with {mark} has a word that crosses an edge.", mark=_SEAM_MARK)


def by_direction(shown: View, texts: Sequence[str], language: Language) -> list[Listing]:
    surface, listings = Surface.of(shown), []
    for direction in DIRECTIONS:
        items = [
            (f"{clue['number']}{_SEAM_MARK * crosses_a_seam(surface, clue)}", text)
            for clue, text in zip(shown["clues"], texts, strict=True)
            if clue["direction"] == direction
        ]
        listings += [Listing(heading(direction, language), items)] if items else []
    return listings


def crosses_a_seam(surface: Surface, clue: Clue) -> bool:
    way = RIGHT if clue["direction"] == "across" else DOWN
    return surface.wraps_across and any(surface.at_side(cell, way) for cell in clue["cells"][:-1])


def _scene(
    shown: View, answers: Mapping[Cell, str], listings: Sequence[Listing], language: Language
) -> Scene:
    surface, page = Surface.of(shown), _Page(shown, answers)
    rows, cols = page.extent
    is_reversed = shown["writing"] == "rtl"
    seams = seam_rule(surface, language), seam_note(language) if listings else ""
    return Scene(
        len(rows),
        len(cols),
        [_placed(shape, rows, cols, is_reversed) for shape in page.shapes()],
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
        caption=language.sentences(*seams) if page.gates else "",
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
        self.gates = gates_of(shown)

    @property
    def extent(self) -> tuple[range, range]:
        """The rows and columns that are drawn."""
        if self.is_solid or self._surface.wraps_across:
            return range(self._surface.rows), range(self._surface.cols)
        rows, cols = zip(*self._cells.keys() - self._blocks, strict=True)
        return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)

    def shapes(self) -> Iterator[Shape]:
        blocks = list(map(square, self._blocks if self.is_solid else self._pockets()))
        yield Polygons(blocks)
        yield Lines([[*corners, corners[0]] for corners in blocks], 0.04)
        yield Lines(self._glued_sides(), 0.05, SEAM, dash=0.15)
        outlines = (square(cell) for cell, letter in self._cells.items() if letter != BLOCK)
        yield Lines([[*corners, corners[0]] for corners in outlines], 0.04)
        for (row, col), number in self._numbers.items():
            # Beside a letter, a number has no room to grow, and an answer can do without it.
            label = Label((col + 0.07, row + 0.17), number, 0.25, anchor="start")
            is_beside_letter = self._cells[row, col]
            largest = 0.3 if self._answers or is_beside_letter else min(0.48, 1.3 / len(number))
            yield replace(label, may_grow_to=largest, is_needed=not self._answers)
        for cell, given in self._cells.items():
            if given != BLOCK and (letter := given or self._answers.get(cell)):
                x, y = centre(cell)
                colour = INK if given else KEY
                yield Label((x, y + 0.09), letter, 0.56, colour, bold=bool(given), may_grow_to=0.74)
        yield Polygons([_arrow(gate) for gate in self.gates], SEAM)
        for gate in self.gates:
            yield replace(gate_label(gate), at=toward(gate.cell, gate.direction, 1.15))

    def _pockets(self) -> list[Cell]:
        """Gaps of one or two cells with words all round, which would pass for cells to fill."""

        def gaps_beside(cell: Cell) -> list[Cell]:
            around = ((cell[0] + down, cell[1] + right) for down, right in OFFSETS)
            return [each for each in around if self._cells.get(each, BLOCK) == BLOCK]

        return [
            cell
            for cell in self._blocks
            if len(gaps := gaps_beside(cell)) < 2
            and all(gaps_beside(each) == [cell] for each in gaps)
        ]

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


def _placed(shape: Shape, rows: range, cols: range, is_mirrored: bool) -> Shape:
    """The shape in a picture of only these rows and columns."""

    def moved(x: float, y: float) -> Point:
        return cols.stop - x if is_mirrored else x - cols.start, y - rows.start

    def all_moved(runs: Sequence[Sequence[Point]]) -> list[list[Point]]:
        return [[moved(*point) for point in run] for run in runs]

    if not (is_mirrored or rows.start or cols.start):
        return shape
    match shape:
        case Lines(strokes):
            return replace(shape, strokes=all_moved(strokes))
        case Polygons(outlines):
            return replace(shape, outlines=all_moved(outlines))
        case Label(at, anchor=anchor):
            is_flipped = is_mirrored and anchor == "start"
            return replace(shape, at=moved(*at), anchor="end" if is_flipped else anchor)
    return shape
