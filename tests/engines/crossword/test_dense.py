from collections import Counter
from itertools import pairwise, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES
from puzzlemill.generation.replay import Replayer
from puzzlemill.words.bundled import bundled
from puzzlemill.words.spelling import Spelling

MINI = ["#....", ".....", ".....", ".....", "....#"]


@pytest.fixture
def fill(make):
    return lambda seed=0, **params: make(seed, generator="dense", **params)


def blocks(puzzle):
    return ["".join("#" if cell == "#" else "." for cell in row) for row in puzzle["grid"]]


def uses(puzzle):
    return Counter(tuple(cell) for each in puzzle["placements"] for cell in each["cells"])


@given(words=st.sets(st.sampled_from(list(map("".join, product("ABC", repeat=3)))), min_size=6))
@settings(max_examples=60)
def test_fill_is_found_just_when_trying_every_one_finds_it(make, words):
    exists = any(
        len(words & {*rows, *map("".join, zip(*rows, strict=True))}) == 6
        for rows in permutations(words, 3)
    )
    try:
        puzzle = make(generator="dense", words=sorted(words), pattern=["..."] * 3)
    except (InputError, NoPuzzleError) as error:
        assert "cannot be filled" in str(error)  # noqa: PT017 (either outcome is allowed)
        assert not exists
    else:
        assert {each["word"] for each in puzzle["placements"]} <= words


def test_pattern_keeps_its_blocks_and_given_letters(fill):
    puzzle = fill(pattern=["#....", "..o..", ".....", ".....", "...s#"])
    assert blocks(puzzle) == MINI
    assert puzzle["given"] == [[1, 2], [4, 3]]
    assert (puzzle["grid"][1][2], puzzle["grid"][4][3]) == ("O", "S")


def test_word_given_in_full_need_not_be_in_the_list(fill):
    puzzle = fill(pattern=["XYLEM", "###.#", "#...."])
    assert puzzle["placements"][0]["word"] == "XYLEM"
    assert all(each["clue"] for each in puzzle["placements"][1:])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff#....\r\n.....\r\n..A..\r\n.....\r\n....#\r\n\r\n",
        "# . . . .\n. . . . .\n. . a . .\n. . . . .\n. . . . #",
        "#,,,,\n,,,,\n,,A,,\n,,,,\n,,,,#\n",
        "#;.;.;.;.;\n.;.;.;.;.;\n.;.;A;.;.;\n.;.;.;.;.;\n.;.;.;.;#;\n;;;;;\n",
        "  *____\t\n  _____\t\n  __Ａ__\t\n  _____\t\n  ____*\t\n",
    ],
)
def test_pattern_is_the_same_rows_however_it_was_saved(ask, tmp_path, text):
    (tmp_path / "pattern").write_text(text, "utf-8", newline="")
    written = ask(generator="dense", pattern=tmp_path / "pattern").written_params
    assert written["pattern"] == ["#....", ".....", "..A..", ".....", "....#"]
    assert (written["rows"], written["cols"], written["style"]) == (5, 5, None)


def test_given_letter_of_several_code_points_survives_the_recipe(ask):
    params = {"generator": "dense", "words": ["किताब", "किसान"]}
    design = ask(**params, pattern=["कि..", ".##", ".##"])
    assert design.written_params["pattern"][0] == "कि . ."
    assert ask(**params, pattern=design.written_params["pattern"]).params == design.params
    assert design.make(0)["puzzle"]["grid"][0][0] == "कि"


def test_alphabet_of_hundreds_fills_too(fill):
    puzzle = fill(words="chengyu", pattern=["....###", ".##.###", ".##....", ".##.###"])
    assert len(puzzle["placements"]) == 4


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize(("style", "side"), [("american", 9), ("british", 11), ("mini", 5)])
def test_drawn_pattern_follows_its_style(fill, style, side, surface):
    for seed in range(2):
        puzzle = fill(seed, style=style, rows=side, surface=surface)
        pattern, crossings = blocks(puzzle), uses(puzzle)
        assert style == "mini" or pattern == [row[::-1] for row in reversed(pattern)]
        assert set(crossings.values()) == ({1, 2} if style == "british" else {2})
        steps = set()
        for cells in (each["cells"] for each in puzzle["placements"]):
            assert len(cells) >= 3
            assert sum(crossings[tuple(cell)] == 2 for cell in cells) >= max(2, len(cells) // 2)
            steps |= {abs(a - c) + abs(b - d) for (a, b), (c, d) in pairwise(cells)}
        assert (steps != {1}) == (surface != "plane")


def test_everyday_list_fills_many_different_minis(ask):
    design = ask(generator="dense")
    assert len({design.fingerprint(design.make(seed)["puzzle"]) for seed in range(50)}) >= 48


def test_high_scores_are_preferred_and_those_under_the_minimum_never_used(ask):
    scores = {entry.word: 10 + 80 * (n % 2) for n, entry in enumerate(bundled("everyday").entries)}

    def mean_score(**params):
        design = ask(generator="dense", words=scores, style="british", rows=7, **params)
        placements = [p for seed in range(8) for p in design.make(seed)["puzzle"]["placements"]]
        return sum(scores[each["word"]] for each in placements) / len(placements)

    assert 80 < mean_score() < mean_score(min_score=11) == 90


def test_pattern_too_hard_for_the_budget_ends_with_a_message(fill):
    with pytest.raises(NoPuzzleError, match="raise effort"):
        fill(pattern=["......"] * 6, effort=1)


def test_unique_passes_over_patterns_that_can_be_filled_transposed(ask):
    design = ask(generator="dense", unique=True)
    assert all(design.make(seed)["solution"]["unique"] for seed in range(10))
    with pytest.raises(NoPuzzleError, match="give a letter"):
        ask(generator="dense", pattern=MINI, unique=True).make(0)


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"pattern": ["........"]}, "needs 1 word of 8 letters, and the list has 0"),
        ({"pattern": ["QQ.", "...", "..."]}, "cannot be filled: no word fits the 3 cells"),
        ({"pattern": ["猫..", "...", "..."]}, "cannot be filled"),
        ({"pattern": MINI, "surface": "cylinder"}, "close on themselves"),
        ({"pattern": ["...", "###", "..."]}, "not all connected"),
        ({"pattern": ["#.#"]}, "no room for a word"),
        ({"pattern": ["CAT.", "A###", "T###", ".###"], "min_score": 51}, "scores 51"),
        ({"pattern": ["CAT", "A#.", "T.."]}, "CAT more than once"),
        ({"pattern": ["...", ".."]}, "line 2 has 2 cells"),
        ({"pattern": ["..!"]}, "line 1: '!' is not"),
        ({"pattern": ["." * 26]}, "over the limit of 25"),
        ({"pattern": MINI, "rows": 6}, "5 rows, not 6"),
        ({"pattern": MINI, "style": "mini"}, "not both"),
        ({"style": "british", "rows": 8}, "odd number"),
        ({"style": "mini", "rows": 9}, "at most 7"),
        ({"rows": 3, "surface": "torus"}, "at least 4 rows"),
        ({"words": "animals", "style": "american"}, "needs at least 75 words"),
    ],
)
def test_hopeless_request_is_refused_before_generating(ask, params, cause):
    with pytest.raises(InputError, match=cause):
        ask(generator="dense", **params)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
def test_preset_suits_dense_grids(ask, difficulty):
    assert ask(difficulty, generator="dense").make(0)["grade"]["difficulty"] == difficulty


@pytest.mark.parametrize(
    ("words", "pattern"),
    [
        (["кот", "кит", "ток"], ["к..", ".##", ".##"]),
        (["क्षमता", "क्षत्रप", "कमल"], ["क्ष..", ".##", ".##"]),
    ],
)
def test_recipe_replays_whatever_unicodes_tables_come_to_say(ask, monkeypatch, words, pattern):
    design = ask(generator="dense", words=words, pattern=pattern)
    record, stored = design.make(1), design.params.words
    monkeypatch.setattr(Spelling, "cells", lambda self, text: ["?"])
    replayer = Replayer(Sources(stored={stored.digest: stored.content}.get))
    assert replayer.replay(record).mismatch is None
