"""A crossword's rules in plain words, and its question: one gap for each clue."""

from dataclasses import replace

from puzzlemill.core.language import Language
from puzzlemill.core.question import Gap, Gaps, NoQuestionError, Question
from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword import drawing, spellings
from puzzlemill.engines.crossword.checker import forms_by_cell
from puzzlemill.engines.crossword.model import Clue, Crossword, Solution, View, view


def rules(shown: View, language: Language, has_lengths: bool = True) -> list[str]:
    told = [
        language.gettext("Each word starts at its number and has one character in each square.")
    ]
    if has_lengths:
        told.append(language.gettext("The figures in brackets give its length."))
    if shown["writing"] == "rtl":
        told.append(language.gettext("Words across run from right to left."))
    if shown["word_bank"]:
        told.append(
            language.gettext(
                "Where there is no clue, fit in one of the listed words. Each is used once."
            )
        )
    if Surface.of(shown).wraps_across:
        told.append(drawing.seam_rule(Surface.of(shown), language))
    return told


def entries(crossword: Crossword, solution: Solution, language: Language) -> Question:
    shown = view(crossword)
    lengths = list(map(len, shown["word_bank"]))
    if len(set(lengths)) < len(lengths) and not solution["unique"]:
        raise NoQuestionError("Its words without clues may fit in more than one way.")
    forms = forms_by_cell(crossword)
    gaps = [
        Gap(
            drawing.heading(clue["direction"], language),
            str(clue["number"]),
            drawing.clue_text(clue, shown["writing"])
            + _given_letters(shown, clue) * ("given_per_word" in crossword),
            spellings.spellings(placement, forms),
            spellings.letters(placement, forms),
        )
        for clue, placement in zip(shown["clues"], crossword["placements"], strict=True)
    ]
    return Question(
        rules(shown, language),
        replace(drawing.draw(shown, language), listings=drawing.word_bank(shown, language)),
        language.gettext("Write each word beside its number."),
        Gaps(gaps),
        language.gettext("Here is the finished grid."),
        drawing.draw_solved(crossword, solution, language),
    )


def _given_letters(shown: View, clue: Clue) -> str:
    """Such as `: _ A _`, which spares a pupil looking back and forth between gap and picture.

    No-break spaces keep the pattern on one line.
    """
    return ": " + "\u00a0".join(shown["grid"][row][col] or "_" for row, col in clue["cells"])


QUESTIONS = {"entries": entries}
