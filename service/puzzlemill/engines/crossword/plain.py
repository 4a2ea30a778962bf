"""A crossword for other programs, which draw its grid flat and from left to right."""

from puzzlemill.core.language import Language
from puzzlemill.core.plain_crossword import PlainCrossword
from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.drawing import crosses_a_seam, suits_lengths
from puzzlemill.engines.crossword.model import BLOCK, Clue, Crossword, View, view
from puzzlemill.engines.crossword.questions import rules


def as_plain_crossword(crossword: Crossword, language: Language) -> PlainCrossword:
    shown = view(crossword)
    has_lengths = suits_lengths(shown)

    def text(clue: Clue) -> str:
        if clue["clue"] and not has_lengths:
            return clue["clue"]
        return f"{clue['clue']} ({clue['enumeration']})".lstrip()

    in_order = sorted(shown["clues"], key=lambda clue: (clue["number"], clue["direction"]))
    return PlainCrossword(
        [[None if letter == BLOCK else letter for letter in row] for row in crossword["grid"]],
        crossword["given"],
        [text(clue) for clue in in_order],
        flat_rules(shown, language, has_lengths),
        has_word_over_seam(shown),
    )


def flat_rules(shown: View, language: Language, has_lengths: bool = True) -> str:
    """The rules without those about our own picture, and then any words that have no clues."""
    flat = rules({**shown, "surface": "plane", "writing": "ltr"}, language, has_lengths)
    return language.sentences(*flat, ", ".join(map("".join, shown["word_bank"])))


def has_word_over_seam(shown: View) -> bool:
    """Without one, a crossword on a glued surface is also a crossword on the plane."""
    surface = Surface.of(shown)
    return any(crosses_a_seam(surface, clue) for clue in shown["clues"])
