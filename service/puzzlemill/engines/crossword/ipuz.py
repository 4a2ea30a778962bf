"""A crossword's fields in the ipuz format, whose texts are HTML that not all readers parse."""

from typing import Any

from puzzlemill.core.language import Language
from puzzlemill.core.surface import Surface
from puzzlemill.core.text import escaped_content
from puzzlemill.engines.crossword.model import BLOCK, Crossword, view
from puzzlemill.engines.crossword.plain import flat_rules, has_word_over_seam

_UNNUMBERED = 0


def as_ipuz(crossword: Crossword, language: Language) -> dict[str, Any]:
    surface, shown = Surface.of(crossword), view(crossword)
    needs_cells = has_word_over_seam(shown)
    numbers = {clue["cells"][0]: clue["number"] for clue in shown["clues"]}

    def square(row: int, col: int) -> object:
        letter, number = shown["grid"][row][col], numbers.get((row, col), _UNNUMBERED)
        if letter == BLOCK:
            return BLOCK
        return {"cell": number, "value": letter} if letter else number

    clues: dict[str, list[dict[str, Any]]] = {}
    for clue in shown["clues"]:
        fields: dict[str, Any] = {"number": clue["number"], "clue": escaped_content(clue["clue"])}
        fields["enumeration"] = clue["enumeration"]
        # Only `cells` can follow a word over a seam, but some readers refuse it. It is [x, y],
        # and readers disagree on the origin: here it is 1.
        if needs_cells:
            fields["cells"] = [[col + 1, row + 1] for row, col in clue["cells"]]
        clues.setdefault(clue["direction"].title(), []).append(fields)
    seams = _seams(surface, language) if needs_cells else ""
    return {
        "kind": ["http://ipuz.org/crossword#1"],
        "intro": escaped_content(language.sentences(flat_rules(shown, language), seams)),
        "dimensions": {"width": surface.cols, "height": surface.rows},
        "block": BLOCK,
        "showenumerations": True,
        "puzzle": [
            [square(row, col) for col in range(surface.cols)] for row in range(surface.rows)
        ],
        "solution": crossword["grid"],
        "clues": clues,
    }


def _seams(surface: Surface, language: Language) -> str:
    row = (
        language.gettext("the mirrored row: the top row at the bottom, and so on")
        if surface.twisted
        else language.gettext("the same row")
    )
    across = language.gettext(
        "A word that runs off the right edge carries on from the left, on {row}.", row=row
    )
    down = language.gettext(
        "A word that runs off the bottom carries on from the top of its column."
    )
    return language.sentences(across * surface.wraps_across, down * surface.wraps_down)
