"""How the page offers crosswords."""

from puzzlemill.core.form import Choice, Entry, Form
from puzzlemill.words.form import READING, spelling_entries

_GENERATORS = {
    "freeform": Entry(hint="Your words, crossing loosely. For a class's vocabulary."),
    "dense": Entry(hint="A full grid with blocks, from a long list."),
    "newspaper": Entry(hint="An American or British grid, with a theme if you like."),
}

_MEASURES = {
    "words": Entry(hint="How many words the puzzle holds."),
    "left_out": Entry(hint="Words that found no place.", not_for=("dense", "newspaper")),
    "cells": Entry(hint="How many squares have a letter."),
    "crossed_percent": Entry(hint="The share of letters that are in two words."),
    "mean_length_tenths": Entry("Mean length × 10", "55 is five and a half letters a word."),
}


def form() -> Form:
    styles = {name: Choice(name.capitalize()) for name in ("american", "british", "mini")}
    parameters = {
        "words": Entry(place="words", control="word list"),
        "theme": Entry(
            hint="A few words that must all appear, with their own clues.",
            place="words",
            control="word list",
        ),
        "word_count": Entry(hint="In each puzzle.", place="size"),
        "style": Entry(
            hint="In an American grid every letter is in two words. A British one is a lattice.",
            place="main",
            choices=styles,
            excludes=("pattern",),
        ),
        "given": Entry("Given letters", place="main"),
        "islands": Entry(place="main"),
        "require_all": Entry("Place every word", place="main"),
        "cross_seam": Entry(
            "Cross a seam", "Run a word off one edge and on at another.", "main", needs=("surface",)
        ),
        "pattern": Entry(
            hint="The grid to fill, in rows: # for a block, . for a blank, or a given letter.",
            control="grid",
            excludes=("style", "rows", "cols"),
        ),
        "min_score": Entry("Lowest score"),
        "unique": Entry("One fill only"),
    }
    return Form(_GENERATORS, parameters | spelling_entries() | READING, _MEASURES)
