from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlemill
from puzzlemill.core.errors import InputError
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines.crossword import ENGINE


def solve(puzzle, **options):
    return ENGINE.solve(puzzle, ENGINE.solver_options(**options))


def fits(words, placements):
    grid = {}
    return all(
        len(word) == len(slot["cells"])
        and all(
            grid.setdefault(cell, letter) == letter
            for cell, letter in zip(slot["cells"], word, strict=True)
        )
        for word, slot in zip(words, placements, strict=True)
    )


@given(
    words=st.lists(st.text("ABC", min_size=3, max_size=4), min_size=2, max_size=6, unique=True),
    surface=st.sampled_from(SURFACES),
)
@settings(max_examples=100)
def test_uniqueness_agrees_with_trying_every_order_of_the_words(make, words, surface):
    puzzle = ENGINE.read(make(words=words, surface=surface, rows=7, cols=7, effort=20))
    orders = permutations(each["word"] for each in puzzle["placements"])
    fills = sum(fits(order, puzzle["placements"]) for order in orders)
    assert solve(puzzle)["unique"] == (fills == 1)


def test_given_letter_can_make_the_fill_unique(typed):
    puzzle = typed("CAT", "O##", "W##")
    assert solve(puzzle) == {"status": "solved", "unique": False}
    assert solve(puzzle | {"given": [(0, 2)]}) == {"status": "solved", "unique": True}


def test_uniqueness_is_null_when_the_budget_runs_out(typed):
    assert solve(typed("CAT", "O##", "W##"), budget=1) == {"status": "solved", "unique": None}


def test_large_grid_gets_a_verdict_within_the_usual_budget(ask):
    design = ask(word_count=200, rows=40, cols=40, effort=0)
    assert design.make(0)["solution"]["unique"] is False


@pytest.mark.parametrize(("number", "word"), [(0, "DOG"), (1, "COWS")])
def test_words_that_do_not_fit_the_grid_are_impossible(typed, number, word):
    puzzle = typed("CAT", "O##", "W##")
    puzzle["placements"][number]["word"] = word
    solution = solve(puzzle)
    assert solution["status"] == "impossible"
    assert "is not the word that its cells spell" in ENGINE.explain(puzzle, solution)


def test_word_is_found_through_a_twisted_seam_and_inside_longer_words(typed):
    puzzle = typed("#GRA", "##A#", "##I#", "INN#", surface="mobius")
    assert [
        (each["direction"], each["cells"]) for each in solve(puzzle, find="rain")["occurrences"]
    ] == [
        ("across", [(0, 2), (0, 3), (3, 0), (3, 1)]),
        ("down", [(0, 2), (1, 2), (2, 2), (3, 2)]),
    ]
    assert len(solve(puzzle | {"surface": "cylinder"}, find="rain")["occurrences"]) == 1


def test_solve_command_searches_a_typed_grid(cli):
    arguments = ("solve", "crossword", "-", "--surface", "cylinder", "--find", "cat")
    assert cli.json(*arguments, stdin="AT#C\n")["occurrences"] == [
        {"direction": "across", "row": 0, "col": 3, "cells": [[0, 3], [0, 0], [0, 1]]}
    ]


def test_surface_option_may_not_contradict_the_puzzles_own(typed):
    puzzle = typed("AT#C", surface="cylinder")
    assert solve(puzzle, surface="cylinder")["status"] == solve(puzzle)["status"] == "solved"
    with pytest.raises(InputError, match="another surface"):
        solve(puzzle, surface="plane")


def test_claim_that_only_a_snake_makes_does_not_stop_a_replay():
    record = puzzlemill.make("crossword", 1, words="animals", word_count=3, effort=0)
    record["solution"]["optimal"] = True
    assert puzzlemill.replay(record)["puzzle"] == record["puzzle"]
