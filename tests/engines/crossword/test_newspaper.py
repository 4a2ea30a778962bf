import copy
import itertools
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import SURFACES, Surface
from puzzlemill.engines.crossword import ENGINE
from puzzlemill.engines.crossword.lexicon import Lexicon
from puzzlemill.engines.crossword.model import unclued
from puzzlemill.engines.crossword.newspaper.checker import style_faults
from puzzlemill.engines.crossword.newspaper.forms import Answers, answer_stems
from puzzlemill.engines.crossword.newspaper.search import Search
from puzzlemill.engines.crossword.slots import slots_of
from puzzlemill.generation.replay import Replayer
from puzzlemill.words.bundled import bundled

WINTER = "words/winter.csv"


@pytest.fixture(scope="module")
def paper(make):
    return lambda seed=0, **params: make(seed, generator="newspaper", **params)


@pytest.fixture(scope="module")
def americans(paper):
    return [paper(seed) for seed in range(6)]


def cells_of(puzzle, word):
    return next({tuple(c) for c in p["cells"]} for p in puzzle["placements"] if p["word"] == word)


def turned(puzzle, cells):
    return {(puzzle["rows"] - 1 - row, puzzle["cols"] - 1 - col) for row, col in cells}


def test_american_grid_keeps_a_newspapers_counts(americans):
    for puzzle in americans:
        shape = ["".join("#" if cell == "#" else "." for cell in row) for row in puzzle["grid"]]
        lines = shape + ["".join(column) for column in zip(*shape, strict=True)]
        lengths = [len(run) for line in lines for run in re.findall(r"\.+", line)]
        assert shape == [row[::-1] for row in shape[::-1]]
        assert (len(shape), min(lengths)) == (15, 3)
        assert len(lengths) == len(puzzle["placements"]) <= 78
        assert "".join(shape).count("#") <= 38
        assert sum(length >= 9 for length in lengths) >= 4


def test_no_answer_is_in_a_clue_or_beside_its_plural(americans):
    for puzzle in americans:
        words = {each["word"] for each in puzzle["placements"]}
        told = re.findall("[A-Z]+", " ".join(each["clue"] for each in puzzle["placements"]).upper())
        assert all(each["clue"] for each in puzzle["placements"])
        assert words.intersection(told) <= {"THE", "AND", "FOR"}
        assert words.isdisjoint(word + end for word in words for end in ("S", "ED", "ING"))


def test_seeds_vary_the_words_and_pick_among_the_clues(americans):
    placements = [each for puzzle in americans for each in puzzle["placements"]]
    first_clues = {entry.word: entry.clue for entry in bundled("general").entries}
    short = [each for each in placements if len(each["word"]) <= 5]
    assert len({each["word"] for each in placements}) > 0.9 * len(placements)
    assert 0.2 < sum(each["clue"] == first_clues[each["word"]] for each in short) / len(short) < 0.5


def test_british_grid_is_a_well_crossed_lattice(paper):
    for puzzle in (paper(seed, style="british") for seed in range(4)):
        uses = Counter(tuple(cell) for each in puzzle["placements"] for cell in each["cells"])
        assert 26 <= len(puzzle["placements"]) <= 32
        assert not any(row % 2 and col % 2 for row, col in uses)
        for each in puzzle["placements"]:
            marks = "".join(str(uses[tuple(cell)]) for cell in each["cells"])
            assert "111" not in marks
            assert marks.count("2") >= marks.count("1")


@pytest.mark.parametrize("style", ["american", "british"])
@pytest.mark.parametrize("surface", SURFACES[1:])
def test_words_run_over_the_seam_of_a_glued_surface(paper, style, surface):
    puzzle = paper(style=style, surface=surface, rows=9)
    steps = (itertools.pairwise(each["cells"]) for each in puzzle["placements"])
    assert any(abs(one[1] - other[1]) > 1 for pairs in steps for one, other in pairs)


@pytest.mark.parametrize("difficulty", DIFFICULTIES[:3])
@pytest.mark.parametrize("style", ["american", "british"])
def test_difficulty_picks_a_size_that_has_it(ask, style, difficulty):
    design = ask(difficulty, generator="newspaper", style=style)
    assert design.make(0)["grade"]["difficulty"] == difficulty


@pytest.mark.parametrize("style", ["american", "british"])
def test_theme_has_its_own_clues_and_symmetric_places(paper, style):
    puzzle = paper(1, theme=WINTER, style=style)
    clues = {each["word"]: each["clue"] for each in puzzle["placements"]}
    assert clues["MITTENS"] == "Hand warmers without fingers"
    assert cells_of(puzzle, "MITTENS") == turned(puzzle, cells_of(puzzle, "SKATING"))
    assert cells_of(puzzle, "SNOWFLAKE") == {(7, col) for col in range(3, 12)}
    assert not puzzle["given"]


def test_theme_is_fitted_into_a_given_pattern_and_replays(ask):
    theme = [["zorbing", "Rolling in a ball"], ["sunsets", "Red skies"], "tea"]
    pattern = [".......", "###.###", "##...##", "###.###", "......."]
    design = ask(generator="newspaper", theme=theme, pattern=pattern, style="british")
    record = design.make(0)
    puzzle = record["puzzle"]
    assert cells_of(puzzle, "ZORBING") == turned(puzzle, cells_of(puzzle, "SUNSETS"))
    assert (puzzle["style"], len(cells_of(puzzle, "TEA"))) == ("custom", 3)
    stored = {design.params.theme.digest: design.params.theme.content}
    assert Replayer(Sources(stored=stored.get)).replay(record).mismatch is None


def test_theme_that_cannot_be_placed_names_its_obstacle(paper):
    theme = [["tea", "Hot drink"], ["qzxjq", "Nonsense"]]
    with pytest.raises(NoPuzzleError, match="obstacle is QZXJQ"):
        paper(theme=theme, rows=7, effort=200)
    with pytest.raises(NoPuzzleError, match="obstacle is QZXJQ"):
        paper(theme=theme, pattern=["#...#", ".....", ".....", ".....", "#...#"], effort=50)


def test_clash_within_the_theme_is_a_warning(paper, caplog):
    puzzle = paper(theme=[["tree", "Oak or elm"], ["oak", "Acorn source"]], rows=7)
    assert "the clue of TREE gives away OAK" in caplog.text
    assert puzzle["theme"] == ["OAK", "TREE"]


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"theme": [["ox", "Yoke wearer"]]}, "OX cannot be placed: a word has from 3"),
        ({"theme": [["hippopotamus", "Wallower"]], "rows": 9}, "12 letters, and the grid has room"),
        ({"theme": [["café", "Bistro"]]}, "CAFÉ cannot be placed: no word of the list has its É"),
        ({"theme": ["zorbing"]}, "ZORBING, in the theme, has no clue"),
        ({"theme": "everyday"}, "too many for 15 by 15"),
        ({"theme": ["tiger"], "pattern": ["...", "...", "..."]}, "has 0 slots of 5 letters"),
        ({"pattern": ["ZORB", ".###", ".###"]}, "ZORB, in the pattern, has no clue"),
        ({"pattern": ["QX.", "...", "..."]}, "no word fits"),
        ({"words": "everyday"}, "needs 4 words of 9 letters or more"),
        ({"style": "british", "rows": 8}, "odd number"),
        ({"style": "mini"}, "'american' or 'british'"),
    ],
)
def test_hopeless_request_is_refused_with_its_cause(ask, params, cause):
    with pytest.raises(InputError, match=cause):
        ask(generator="newspaper", **params)


def test_size_that_no_pattern_suits_is_soon_given_up(paper):
    with pytest.raises(NoPuzzleError, match="No pattern of this size"):
        paper(rows=4, surface="cylinder")


def test_words_without_clues_or_below_the_score_are_not_used(paper):
    words = [["cat", "Pet", 50], ["cow", "Milker", 50], ["cup", "", 50], ["cod", "Fish", 10]]
    for seed in range(5):
        puzzle = paper(seed, words=words, pattern=["...", ".##", ".##"], min_score=20)
        assert {each["word"] for each in puzzle["placements"]} == {"CAT", "COW"}


def test_pattern_whose_only_fill_repeats_a_word_has_none(paper):
    with pytest.raises(NoPuzzleError, match="without repeating a word"):
        paper(words=["tea", "teas"], pattern=["....", ".###", ".###"])


def test_large_alphabet_is_filled_too(paper):
    puzzle = paper(words="chengyu", pattern=["....", ".###", "....", ".###"])
    assert len(puzzle["placements"]) == 3


@given(
    words=st.sets(st.text("ABC", min_size=3, max_size=3), min_size=1, max_size=14),
    seed=st.integers(0, 2**63 - 1),
)
@settings(max_examples=150)
def test_search_finds_a_fill_exactly_when_there_is_one(words, seed):
    squares = (
        [*rows, *map("".join, zip(*rows, strict=True))] for rows in itertools.permutations(words, 3)
    )
    fills = [square for square in squares if len(words.intersection(square)) == 6]
    lexicon = Lexicon([unclued(" ".join(word)) for word in sorted(words)])
    search = Search(lexicon, slots_of(Surface("plane", 3, 3), set(range(9))), {})
    search.update_beliefs()
    numbers = search.fill(10**9, 16, new_stream(seed))
    assert search.impossible == (not fills)
    assert not fills or [lexicon.entries[number].word for number in numbers] in fills


def are_forms(one, other):
    stems = (answer_stems(re.sub("[^A-Z]", "", each.upper()), each) for each in (one, other))
    return not frozenset.isdisjoint(*stems)


@pytest.mark.parametrize(
    "pair",
    [
        *("tea/teas", "ice/icy", "ask/asked", "ate/eating", "mice/mouse", "try/tries"),
        *("run/runners", "lie/lying", "leaf/leaves", "was/are", "ice/ice cream", "goes/went"),
    ],
)
def test_forms_of_one_word_are_known(pair):
    assert are_forms(*pair.split("/"))


@pytest.mark.parametrize("pair", ["tea/team", "ate/late", "set up/up to", "one/tone", "era/erase"])
def test_different_words_are_not_forms(pair):
    assert not are_forms(*pair.split("/"))


def test_clue_gives_away_forms_phrases_and_unspaced_words_but_no_function_word():
    answers = Answers([("OAK", "oak"), ("ASIS", "as is"), ("THE", "the"), ("蜜蜂", "蜜蜂")])
    assert answers.given_away_by("The oaks' seeds, sold as is") == [0, 1]
    assert answers.given_away_by("小蜜蜂的家") == [3]
    assert answers.given_away_by("Soak the cloak") == []


@pytest.mark.parametrize(
    ("style", "rows", "fault"),
    [
        ("american", ["#ABC", "DEFG", "HIJK", "LMNO"], "has no twin"),
        ("american", ["ABC", "D#E", "FGH"], "is not crossed"),
        ("american", ["#AB", "CDE", "FG#"], "fewer than 3 letters"),
        ("american", ["ABC##", "DEF##", "GHIJK", "##LMN", "##OPQ"], r"by the one cell \[2, 2\]"),
        ("american", ["ABC##", "DEF##", "GHI##", "#####", "#####"], "blocks"),
        ("british", ["ABCDE", "F###G", "HIJKL"], "three uncrossed"),
        ("british", ["ABCDE", "F###G", "HIJKL"], "Less than half"),
        ("british", ["ABC", "DEF", "GHI"], "alternate lines"),
        ("british", ["ABCDEFGHIJKLMNO", *["#" * 15] * 14], "26 are needed"),
        ("british", ["ABCDEFGHIJKLMNO", *["#" * 15] * 14], "Fewer than 4 words have 9 letters"),
        ("custom", ["TEAS", "E###", "A###"], "TEAS and TEA are forms"),
    ],
)
def test_checker_names_each_broken_rule_of_a_style(typed, style, rows, fault):
    assert re.search(fault, " ".join(style_faults(typed(*rows) | {"style": style})))


def test_checker_counts_the_words(americans):
    puzzle = ENGINE.read(americans[0])
    puzzle["placements"] *= 2
    assert "over the limit of 78" in " ".join(style_faults(puzzle))


def test_audit_finds_faults_in_clues_and_theme(americans):
    def audit(change):
        puzzle = ENGINE.read(copy.deepcopy(americans[0]))
        change(puzzle, *puzzle["placements"][:2])
        return ENGINE.audit(puzzle, {"status": "solved", "unique": True})

    fours = [each["word"] for each in americans[0]["placements"] if len(each["word"]) == 4]
    assert audit(lambda *_: None) is None
    assert "has no clue" in audit(lambda _, one, other: one.update(clue=""))
    assert "gives away" in audit(lambda _, one, other: one.update(clue=f"See {other['answer']}"))
    assert "same clue" in audit(lambda _, *two: [each.update(clue="Xyz") for each in two])
    assert "not in the grid" in audit(lambda puzzle, *_: puzzle.update(theme=["QZXJQ"]))
    assert "not opposite" in audit(lambda puzzle, *_: puzzle.update(theme=fours[:2]))


def test_left_out_is_a_measure(ask):
    record = ask(words=["cat", "dogs", "fly"]).make(0)
    assert ENGINE.measures(record["puzzle"], record["solution"]) == {"left_out": 2}
