import json

import pytest

from puzzlemill.core.errors import InputError
from puzzlemill.engines.crossword import ENGINE

SOLVED = {"status": "solved", "unique": True}


@pytest.fixture
def puzzle(typed):
    crossword = typed("CAT", "O#E", "W#A")
    for each in crossword["placements"]:
        each["clue"] = "A clue"
    return crossword


@pytest.mark.parametrize(
    ("rows", "surface", "fault"),
    [
        (["CAT", "###", "DOG"], "plane", r"[2, 0] is not connected"),
        (["CAT", "A##", "T##"], "plane", "CAT appears 2 times"),
        (["CAT"], "cylinder", "closes on itself"),
        (["CAT", "###", "DOG"], "mobius", "closes on itself"),
    ],
)
def test_audit_refuses_an_invalid_grid(typed, rows, surface, fault):
    assert fault in ENGINE.audit(typed(*rows, surface=surface), SOLVED)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda p: p["grid"][1].__setitem__(1, "X"), "across from [1, 0] is not a placement"),
        (lambda p: p["grid"][0].__setitem__(1, "U"), "1 across is not the word"),
        (lambda p: p["placements"].pop(1), "down from [0, 0] is not a placement"),
        (lambda p: p["placements"].append(p["placements"][0]), "shares its run"),
        (lambda p: p["placements"][0]["cells"].pop(), "1 across is not a whole run"),
        (lambda p: p["placements"][2].update(number=3), "should have the number 2"),
        (lambda p: p["unplaced"].append("COW"), "COW appears 2 times"),
        (lambda p: p["given"].append((1, 1)), "has no letter"),
        (lambda p: p.update(surface="torus"), "closes on itself"),
    ],
)
def test_audit_notices_damage(puzzle, damage, fault):
    assert ENGINE.audit(puzzle, SOLVED) is None
    damage(puzzle)
    assert fault in ENGINE.audit(puzzle, SOLVED)


def test_case_spaces_and_full_width_forms_are_ignored(puzzle):
    answer = {"1 Across": " c a t", "1D": "ＣｏＷ", "２-down": "Tea"}
    assert ENGINE.check(puzzle, SOLVED, answer)
    assert ENGINE.check(puzzle, SOLVED, json.dumps(answer))


def test_each_entry_is_marked_and_no_answer_given_away(puzzle):
    verdict = ENGINE.check(puzzle, SOLVED, {"1 across": "cat", "1 down": "cod", "9 down": "x"})
    assert not verdict
    assert verdict.marks == {"1 across": True, "1 down": False, "2 down": False}
    assert verdict.reason == (
        "Entries right: 1 of 3. Wrong: 1 down. Missing: 2 down. Not in this puzzle: 9 down."
    )


@pytest.mark.parametrize(
    ("word", "spelling", "right", "wrong"),
    [
        ("año", {}, ["AN\u0303O"], ["ano"]),
        ("café", {"fold_accents": True}, ["cafe", "CAFÉ"], ["cafè"]),
        ("Fuß", {}, ["fuss", "FUẞ"], ["fus"]),
        ("kız", {"language": "tr"}, ["KIZ", "kız"], ["kiz"]),
        ("bir", {"language": "tr"}, ["BİR", "bir"], ["bır"]),
        ("ice cream", {}, ["icecream", "Ice-Cream"], ["ice"]),
    ],
)
def test_answer_is_marked_by_the_lists_own_spelling(make, word, spelling, right, wrong):
    puzzle = ENGINE.read(make(words={word: "A clue"}, **spelling))
    (name,) = ENGINE.key(puzzle, SOLVED)
    assert [
        guess for guess in right + wrong if ENGINE.check(puzzle, SOLVED, {name: guess})
    ] == right


def test_words_without_clues_may_be_fitted_in_another_way(typed):
    puzzle = typed("CAT", "O##", "W##")
    swapped = {"1 across": "cow", "1 down": "cat"}
    assert ENGINE.check(puzzle, SOLVED, swapped)
    assert not ENGINE.check(puzzle, SOLVED, {"1 across": "cat", "1 down": "cat"})
    assert not ENGINE.check(puzzle | {"given": [(0, 2)]}, SOLVED, swapped)
    puzzle["placements"][0]["clue"] = "Pet"
    assert not ENGINE.check(puzzle, SOLVED, swapped)


@pytest.mark.parametrize(
    "answer", ["CAT", ["CAT"], {"one": "CAT"}, {"1a": 5}, {"1a": "x", "1 A": "y"}]
)
def test_answer_of_the_wrong_form_is_bad_input(puzzle, answer):
    with pytest.raises(InputError, match="answer"):
        ENGINE.check(puzzle, SOLVED, answer)


def test_accent_of_a_folded_word_may_stand_in_the_word_that_crosses_it(typed):
    crossword = typed("CAFE", "###A", "###U")
    crossword["placements"][0] |= {"answer": "café", "clue": "A drink"}
    crossword["placements"][1] |= {"answer": "eau", "clue": "Another"}

    def marks(across, down):
        verdict = ENGINE.check(crossword, SOLVED, {"1 across": across, "2 down": down})
        return list(verdict.marks.values())

    assert marks("café", "éau") == marks("cafe", "eau") == [True, True]
    assert marks("cafè", "èau") == marks("çafé", "eaú") == [False, False]
