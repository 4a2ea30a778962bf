"""What a browser needs to mark a crossword: the keys, spelt here as `check` spells them."""

from puzzlemill.engines.crossword.checker import forms_by_cell
from puzzlemill.engines.crossword.model import Crossword, Placement, Solution, letters_at, name_of
from puzzlemill.words.spelling import typing_of


def mark_scheme(crossword: Crossword, solution: Solution) -> dict[str, object]:
    forms = forms_by_cell(crossword)

    def entry(placed: Placement) -> dict[str, object]:
        typing = typing_of(placed["word"], placed["answer"])
        return {
            "name": name_of(placed),
            "letters": letters_at(crossword, placed["cells"]),
            "spellings": [placed["word"], typing.word(placed["answer"])],
            "forms": [sorted(forms[row, col]) for row, col in placed["cells"]],
            "is_turkish": typing.language == "tr",
        }

    return {"entries": [entry(each) for each in crossword["placements"]]}
