import json

import pytest

from puzzlemill.core.scene import Label
from puzzlemill.engines.crossword import ENGINE
from puzzlemill.render.svg import as_svg
from puzzlemill.render.text import as_text

SOLVED = {"status": "solved", "unique": True}


def labels(scene):
    return [shape for shape in scene.shapes if isinstance(shape, Label)]


@pytest.mark.parametrize(
    ("surface", "rows"),
    [
        ("plane", ["####", "#CAT", "#O##", "#W##"]),
        ("plane", ["COW", "A##", "T##"]),
        ("cylinder", ["AT#C", "###O", "###W"]),
        ("mobius", ["###C", "###O", "###W", "AT##"]),
        ("torus", ["###W", "####", "AT#C", "###O"]),
    ],
)
def test_shifted_or_transposed_copy_has_the_same_fingerprint(typed, surface, rows):
    original = typed("CAT#", "O###", "W###", "####", surface=surface)
    assert ENGINE.fingerprint(typed(*rows, surface=surface)) == ENGINE.fingerprint(original)


def test_same_words_crossing_elsewhere_are_another_puzzle(typed):
    assert ENGINE.fingerprint(typed("TEA", "O##", "E##")) != ENGINE.fingerprint(
        typed("#T#", "#O#", "TEA")
    )


def test_view_and_question_have_no_letters_but_the_given_ones(make):
    words = {"ёжик": "Prickly", "жук": "Beetle"}
    puzzle = ENGINE.read(make(generator="dense", words=words, pattern=["....", "#у##", "#.##"]))
    view = ENGINE.view(puzzle)
    scene = ENGINE.draw(view)
    for text in (json.dumps(view, ensure_ascii=False), as_svg(scene), as_text(scene)):
        assert set("ЁЖИКУ") & set(text.upper()) == {"У"}


def test_question_numbers_the_grid_and_shows_lengths_after_clues(make):
    puzzle = ENGINE.read(make(words={"ice cream": "Cold <treat>", "T-shirt": "Top"}))
    scene = ENGINE.draw(ENGINE.view(puzzle))
    assert {label.text for label in labels(scene)} == {
        str(p["number"]) for p in puzzle["placements"]
    }
    assert "Cold <treat> (3,5)" in as_text(scene)
    assert "Top (1-5)" in as_text(scene)


def test_words_without_clues_are_listed_apart_from_their_places(typed):
    scene = ENGINE.draw(ENGINE.view(typed("COWS", "A#H#", "T#O#")))
    assert [(each.title, list(each.items)) for each in scene.listings] == [
        ("Words to fit in", [("(3)", "CAT, WHO"), ("(4)", "COWS")])
    ]


def test_both_sides_of_a_seam_have_the_same_label_on_mirrored_rows(typed):
    scene = ENGINE.draw(ENGINE.view(typed("###C", "###O", "###W", "AT##", surface="mobius")))
    gates = [label.at for label in labels(scene) if label.text == "a"]
    assert [(x > 4, y) for x, y in gates] == [(True, 0.5), (False, 3.5)]


@pytest.mark.parametrize(("word", "writing"), [("שלג", "rtl"), ("قمر", "rtl"), ("SUN", "ltr")])
def test_right_to_left_mirrors_the_drawing_and_not_the_grid(make, word, writing):
    puzzle = ENGINE.read(make(words=[word], rows=1, cols=3))
    assert (puzzle["writing"], puzzle["grid"]) == (writing, [list(word)])
    drawn = sorted(labels(ENGINE.draw_solved(puzzle, SOLVED)), key=lambda label: label.at)
    letters = "".join(label.text for label in drawn if label.text in word)
    assert letters == (word[::-1] if writing == "rtl" else word)


def test_more_words_longer_words_and_fewer_crossings_each_grade_harder(typed):
    def score(*rows):
        return ENGINE.grade(typed(*rows), SOLVED)["score"]

    assert score("ABCDE", "F####", "G####", "H####", "I####") > score("ABC", "D##", "E##")
    assert score("ABC", "D#F", "E#G") > score("ABC", "D##", "E##")
    ladder = ["ABCDE", "F#G#H", "IJKLM", "N#O#P", "QRSTU"]
    stairs = ["ABCDE####", "F###G####", "H###I####", "J###K####", "L###MNOPQ"]
    stairs += ["####" + row for row in ("####R", "####S", "####T", "VWXYU")]
    assert score(*stairs) > score(*ladder)
