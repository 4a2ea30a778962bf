import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.language import ENGLISH
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines.crossword import ENGINE
from puzzlemill.engines.crossword.checker import faults

FABLES = "words/fables.csv"


def lettered(puzzle):
    return {tuple(cell) for each in puzzle["placements"] for cell in each["cells"]}


def crossings(puzzle):
    return sum(len(each["cells"]) for each in puzzle["placements"]) - len(lettered(puzzle))


@given(
    words=st.lists(st.text("ABCDEF", min_size=1, max_size=9), min_size=1, max_size=12, unique=True),
    surface=st.sampled_from(SURFACES),
    rows=st.integers(3, 9),
    cols=st.integers(3, 9),
    effort=st.sampled_from([0, 200]),
    shown=st.integers(0, 3),
    seed=st.integers(0, 2**63 - 1),
)
@settings(max_examples=200)
def test_any_list_gives_a_valid_sheet_that_accounts_for_every_word(
    make, words, surface, rows, cols, effort, shown, seed
):
    board = {"surface": surface, "rows": rows, "cols": cols}
    try:
        puzzle = make(seed, words=words, **board, effort=effort, islands=True, given=shown)
    except (InputError, NoPuzzleError) as error:
        assert "No word" in str(error) or "given" in str(error)  # noqa: PT017 (either is allowed)
        return
    placed = [each["word"] for each in puzzle["placements"]]
    assert sorted(placed + puzzle["unplaced"]) == sorted(words)
    for each in puzzle["placements"]:
        count = sum(cell in puzzle["given"] for cell in each["cells"])
        assert count == min(shown, len(each["cells"]) - 1)


@given(
    st.lists(
        st.text("ABCDEFGHIJKLMNOP", min_size=2, max_size=7), min_size=1, max_size=8, unique=True
    )
)
@settings(max_examples=10)
def test_picked_size_holds_every_word(make, words):
    assert not make(words=words, islands=True)["unplaced"]


def test_thirty_seeds_give_thirty_compact_sheets_that_cross_where_they_can(ask):
    design = ask(words=FABLES, islands=True)
    puzzles = [design.make(seed)["puzzle"] for seed in range(30)]
    assert design.params.rows <= 12
    assert len(set(map(design.fingerprint, puzzles))) == 30
    for puzzle in puzzles:
        assert (len(puzzle["placements"]), puzzle["islands"]) == (12, True)
        assert crossings(puzzle) == 1  # Only 蛇 is in two of the idioms.


def test_islands_keep_together_on_a_large_grid(make):
    cells = lettered(make(words=FABLES, islands=True, rows=30, cols=30))
    assert all(max(axis) - min(axis) < 13 for axis in zip(*cells, strict=True))


def test_words_that_can_all_be_connected_are(make):
    puzzle = make(words="words/animals.csv", islands=True)
    del puzzle["islands"]
    assert not list(faults(ENGINE.read(puzzle)))


def test_only_a_puzzle_that_says_so_may_have_islands(make):
    puzzle = make(words=["cat", "dog"], islands=True)
    assert not list(faults(ENGINE.read(puzzle)))
    del puzzle["islands"]
    assert "not connected" in next(faults(ENGINE.read(puzzle)))


def test_shifted_and_transposed_sheets_are_duplicates_but_rearranged_ones_are_not(typed):
    def fingerprint(*rows):
        return ENGINE.fingerprint(typed(*rows) | {"islands": True})

    sheet = fingerprint("CAT", "###", "DOG")
    assert sheet == fingerprint("#CAT", "####", "#DOG") == fingerprint("C#D", "A#O", "T#G")
    assert sheet != fingerprint("DOG", "###", "CAT")


def test_new_options_stay_out_of_a_recipe_that_does_not_use_them(ask):
    design = ask(words=["cat", "cow"], islands=False, given=0)
    assert {"islands", "given"}.isdisjoint(design.written_params)
    assert {"islands", "given_per_word"}.isdisjoint(design.make(0)["puzzle"])


@pytest.mark.parametrize("count", [1, 2, 3, 50])
def test_given_letters_are_in_the_view_and_never_a_whole_word(make, count):
    puzzle = make(words="words/animals.csv", given=count)
    view = ENGINE.view(ENGINE.read(puzzle))
    for clue in view["clues"]:
        letters = [view["grid"][row][col] for row, col in clue["cells"]]
        assert sum(map(bool, letters)) == min(count, len(letters) - 1)


def test_checker_counts_the_given_letters(make):
    puzzle = make(words=["cat", "cow"], given=1)
    puzzle["given"].pop()
    assert "shows 0 of its letters, not 1" in next(faults(ENGINE.read(puzzle)))


def test_given_letters_make_another_puzzle_of_the_same_layout(ask):
    designs = [ask(words=["cat", "cow"], given=count) for count in range(3)]
    puzzles = [design.make(0)["puzzle"] for design in designs]
    assert puzzles[0]["grid"] == puzzles[1]["grid"] == puzzles[2]["grid"]
    assert len(set(map(ENGINE.fingerprint, puzzles))) == 3


def test_given_letters_are_in_text_pictures_and_quiz_gaps(ask):
    record = ask(words=[["ox", "Yoke wearer"]], given=1, rows=1, cols=2).make(0)
    puzzle = record["puzzle"]
    sketches = {(0, 0): (["1:O", "_"], "O\u00a0_"), (0, 1): (["1", "X"], "_\u00a0X")}
    for cell, (cells, letters) in sketches.items():
        puzzle["given"] = [cell]
        question = ENGINE.questions["entries"](puzzle, record["solution"], ENGLISH)
        assert question.picture.sketch[0].split() == cells
        assert question.key.gaps[0].clue == f"Yoke wearer (2): {letters}"
