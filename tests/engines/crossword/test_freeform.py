from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.surface import SURFACES
from puzzlemill.words.bundled import bundled


def words_in(puzzle):
    return sorted(each["word"] for each in puzzle["placements"])


def over_seam(placement):
    return any(abs(a - c) + abs(b - d) != 1 for (a, b), (c, d) in pairwise(placement["cells"]))


# So few letters make words touch, overlap and meet themselves at every turn.
@given(
    words=st.lists(st.text("AB", min_size=1, max_size=12), min_size=1, max_size=14, unique=True),
    surface=st.sampled_from(SURFACES),
    rows=st.integers(3, 8),
    cols=st.integers(3, 8),
    effort=st.sampled_from([0, 200]),
    seed=st.integers(0, 2**63 - 1),
)
@settings(max_examples=300)
def test_any_list_gives_a_valid_grid_that_accounts_for_every_word(
    make, words, surface, rows, cols, effort, seed
):
    try:
        puzzle = make(seed, words=words, surface=surface, rows=rows, cols=cols, effort=effort)
    except InputError as error:
        assert "No word" in str(error)  # noqa: PT017 (either outcome is allowed)
        return
    assert sorted(words_in(puzzle) + puzzle["unplaced"]) == sorted(words)
    assert any(map(over_seam, puzzle["placements"])) == (surface != "plane")


def test_word_longer_than_the_grid_is_wide_returns_on_the_mirrored_row(make):
    puzzle = make(words=["hippopotamus"], surface="mobius", rows=3, cols=7)
    cells = puzzle["placements"][0]["cells"]
    for (row, col), after in pairwise(cells):
        assert after == ([2 - row, 0] if col == 6 else [row, col + 1])
    assert len(cells) == 12


def test_seam_need_not_be_crossed_when_that_is_turned_off(make):
    params = {"words": ["house"], "surface": "cylinder", "rows": 5, "cols": 4}
    with pytest.raises(InputError, match="cross_seam=False"):
        make(**params)
    assert make(**params, cross_seam=False)["placements"][0]["direction"] == "down"


def test_search_places_words_that_the_greedy_pass_leaves_out(make):
    params = {"words": "words/space.csv", "rows": 15, "cols": 15}
    for seed in range(3):
        greedy = make(seed, **params, effort=0)
        assert greedy["unplaced"]
        assert "TELESCOPE" in words_in(greedy)
        assert not make(seed, **params)["unplaced"]


def test_chinese_idioms_take_a_cell_a_character_and_vary(ask):
    design = ask(words="words/chengyu.csv", rows=15, cols=15, effort=8000)
    puzzles = [design.make(seed)["puzzle"] for seed in range(5)]
    assert min(len(puzzle["placements"]) for puzzle in puzzles) >= 13
    assert {len(each["cells"]) for each in puzzles[0]["placements"]} == {4}
    assert len(set(map(design.fingerprint, puzzles))) > 1


def test_draw_of_idioms_that_will_not_hang_together_is_replaced(ask):
    design = ask(words="chengyu", word_count=10, effort=3000)
    assert design.params.rows <= 13
    assert sum(bool(design.make(seed)["puzzle"]["unplaced"]) for seed in range(20)) <= 1


def test_short_list_gives_many_different_puzzles(ask):
    design = ask(words=[entry.answer for entry in bundled("animals").entries[:12]])
    assert len({design.fingerprint(design.make(seed)["puzzle"]) for seed in range(40)}) > 30


@pytest.mark.parametrize("surface", SURFACES)
def test_picked_size_is_compact_fits_and_is_written_in_the_recipe(ask, surface):
    design = ask(words="words/animals.csv", surface=surface)
    assert 12 <= design.written_params["rows"] == design.written_params["cols"] <= 16
    assert not design.make(7)["puzzle"]["unplaced"]
    assert ask(**design.written_params | {"words": "words/animals.csv"}).params == design.params


def test_only_the_side_that_is_not_given_is_picked(make):
    puzzle = make(words="words/kitchen.csv", rows=9)
    assert (puzzle["rows"], puzzle["unplaced"]) == (9, [])


@pytest.mark.parametrize("name", ["animals", "everyday", "chengyu"])
def test_word_count_draws_that_many_and_others_for_another_seed(make, name):
    first, second = (make(seed, words=name, word_count=8, rows=15, cols=15) for seed in (1, 2))
    assert (len(first["placements"]), first["unplaced"]) == (8, [])
    assert words_in(first) != words_in(second)


def test_words_inside_other_words_are_entries_of_their_own(make):
    for seed in range(10):
        assert words_in(make(seed, words=["rain", "bow", "rainbow"])) == ["BOW", "RAIN", "RAINBOW"]


def test_one_word_is_a_puzzle_and_so_is_the_longest_of_words_that_share_nothing(make):
    assert words_in(make(words=["cat"])) == ["CAT"]
    puzzle = make(words=["cat", "dogs", "fly"])
    assert (words_in(puzzle), puzzle["unplaced"]) == (["DOGS"], ["CAT", "FLY"])


def test_words_that_cannot_be_placed_are_named_once_with_reasons_and_stop_nothing(ask, caplog):
    design = ask(words=["hippopotamus", "a", "fizz", "cat", "cow", "cup"], rows=5, cols=5)
    assert "HIPPOPOTAMUS is left out: it has 12 letters, and the grid has room for 5" in caplog.text
    assert len(caplog.records) == 3
    reasons = design.make(0)["solution"]["left_out"]
    assert len(caplog.records) == 3
    assert "12 letters" in reasons.pop("HIPPOPOTAMUS")
    assert "one letter" in reasons.pop("A")
    assert "shares no letter" in reasons.pop("FIZZ")
    assert ["no place was found" in reason for reason in reasons.values()] == [True]


def test_require_all_gives_up_and_names_a_word(make):
    with pytest.raises(NoPuzzleError, match="left out C"):
        make(words=["cat", "cow", "cup"], require_all=True, effort=50)


def test_unique_keeps_only_grids_that_their_words_fit_in_one_way(ask):
    def uniqueness(**params):
        design = ask(words=["rain", "ruin", "stone", "nature", "tin"], **params)
        return {design.make(seed)["solution"]["unique"] for seed in range(30)}

    assert (uniqueness(), uniqueness(unique=True)) == ({True, False}, {True})


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"words": ["a", "b"]}, "No word can be placed. A is left out: it has only one letter"),
        ({"words": ["cat", "cow"], "word_count": 3}, "the list has only 2 words"),
        ({"words": ["cat", "dog"], "require_all": True}, "DOG is left out: it shares no letter"),
        ({"word_count": 99, "rows": 9, "cols": 9, "require_all": True}, "cannot all fit"),
        ({"word_count": 501}, "from 1 to 500"),
        ({"word_count": "lots"}, "word_count is a number or a difficulty"),
        ({"rows": 101}, "rows: should be less than or equal to 100"),
        ({"words": 7}, "words must be a file"),
        (
            {"words": "words/animals.csv", "difficulty": "expert"},
            "too few for the difficulty expert",
        ),
    ],
)
def test_hopeless_request_is_refused_before_generating(ask, params, cause):
    with pytest.raises(InputError, match=cause):
        ask(**params)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_preset_suits_the_users_own_list_and_surface(ask, difficulty):
    design = ask(difficulty, words="words/science.csv", surface="mobius", effort=500)
    assert design.make(0)["grade"]["difficulty"] == difficulty
