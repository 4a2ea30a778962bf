"""A crossword in characters."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from rich.cells import cell_len

from puzzlemill.core.direction import LEFT_TO_RIGHT_MARK
from puzzlemill.core.seams import Gate, gates
from puzzlemill.core.surface import OFFSETS, Cell, Surface
from puzzlemill.engines.crossword.model import BLOCK, View


def gates_of(shown: View) -> list[Gate]:
    """Where words cross a seam."""
    surface = Surface.of(shown)
    links = {pair for clue in shown["clues"] for pair in pairwise(clue["cells"])}
    return gates(surface, lambda cell, way: (cell, surface.step(cell, way)) in links)


def sketch(
    shown: View, answers: Mapping[Cell, str], gates: Sequence[Gate], block: str
) -> list[str]:
    """Every cell is as wide as the widest, so that columns line up in any script.

    A numbered cell with a given letter shows both, as in `12:B`.
    """
    numbers = {} if answers else {clue["cells"][0]: str(clue["number"]) for clue in shown["clues"]}
    prefixes = numbers | dict(answers)

    def text_of(cell: Cell, given: str) -> str:
        return ":".join(filter(None, [prefixes.get(cell), given])) or "_"

    texts = {
        (row, col): block if letter == BLOCK else text_of((row, col), letter)
        for row, letters in enumerate(shown["grid"])
        for col, letter in enumerate(letters)
    }
    for gate in gates:
        down, right = OFFSETS[gate.direction]
        texts[gate.cell[0] + down, gate.cell[1] + right] = gate.name
    width = max(map(cell_len, texts.values()))
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*texts, strict=True))
    # The marks stop a terminal from reordering the letters of a mirrored row.
    cols, mark = (cols[::-1], LEFT_TO_RIGHT_MARK) if shown["writing"] == "rtl" else (cols, "")
    lines = ((texts.get((row, col), "") for col in cols) for row in rows)
    return [
        mark + f"{mark} ".join(" " * (width - cell_len(text)) + text for text in line)
        for line in lines
    ]
