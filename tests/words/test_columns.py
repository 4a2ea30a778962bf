"""Which row is the header and which column is what, and that the advice on each guess works."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from tests.words.files import advice, as_csv, as_xlsx, clues, entries, said

ROCKS = {
    "basalt": "Dark rock from lava",
    "chalk": "Soft white rock",
    "flint": "It makes a spark",
    "slate": "It covers many roofs",
}
ROWS = list(ROCKS.items())
FRENCH = {"dog": "chien", "cat": "chat", "hen": "poule"}
SAVINGS = {"csv": as_csv, "tsv": lambda rows: as_csv(rows, delimiter="\t"), "xlsx": as_xlsx}


@pytest.mark.parametrize(
    "top",
    [
        [("Word", "What it means")],
        [("Spelling word", "Sentence")],
        [("Term", "Explanation")],
        [("KEY VOCABULARY", "MEANING IN ENGLISH")],
        [("Rock", "Description")],
        [("Vokabel", "Bedeutung")],
        [("Year 7 Science", "Autumn"), ("Keyword", "Definition")],
        [("Year 7 Science", "Autumn"), ("Stone", "Description")],
        [("Name:", "Date:"), ("Question bank",), ("Answer", "Question")],
        [("Rocks and soils",), (), ("Key term", "What it means")],
    ],
    ids=lambda top: top[-1][0],
)
def test_header_and_titles_are_never_answers(top):
    assert clues(as_csv([*top, *ROWS])) == ROCKS


@pytest.mark.parametrize("saving", SAVINGS)
def test_topics_and_parts_of_speech_are_neither_words_nor_clues(saving):
    topics = ["Hard", "Soft", "Hard", "Hard"]
    rows = [(topic, word, "noun", clue) for topic, (word, clue) in zip(topics, ROWS, strict=True)]
    for header in ([], [("Topic", "Key word", "Type", "Definition")], [("Set", "Rock", "#", "Q")]):
        data = SAVINGS[saving]([*header, *rows])
        options = advice(data, "header") if ("Set", "Rock", "#", "Q") in header else {}
        assert clues(data, **options) == ROCKS


@pytest.mark.parametrize(
    "rows",
    [
        [("Term", "Word", "Clue"), *(("Autumn", *row) for row in ROWS)],
        [("word", "example", "gloss"), *((w, f"We saw some {w} there", c) for w, c in ROWS)],
        [("word", "notes", "x"), *((w, f"Ask the class about {w}", c) for w, c in ROWS)],
        [(f"Unit {n}", *row) for n, row in enumerate(ROWS)],
        [("Rocks" if word == "basalt" else "", word, clue) for word, clue in ROWS],
        [(word, f"{word}.png", "/ˈrɒk/", clue) for word, clue in ROWS],
        [(clue, "n.", word) for word, clue in ROWS],
        [(*row, *range(40)) for row in ROWS],
    ],
)
def test_table_of_any_width_gives_its_words_and_clues(rows):
    assert clues(as_csv(rows)) == ROCKS


@pytest.mark.parametrize(
    "header", [("English", "French"), ("Anglais", "Français"), ("Animal", "In French")]
)
def test_languages_are_headings_and_the_guess_is_told(header):
    text = as_csv([header, *FRENCH.items()])
    assert clues(text) == FRENCH
    assert header[0] in clues(text, **advice(text, "header"))
    assert clues(text, word_column=header[1]) == {clue: word for word, clue in FRENCH.items()}


@pytest.mark.parametrize(
    "pairs", [{"wren": "Tiny bird", "gull": "Sea bird"}, {"鱼": "在水里游的", "鸟": "在天上飞的"}]
)
def test_short_clues_that_may_come_first_are_told(pairs):
    text = as_csv((clue, word) for word, clue in pairs.items())
    assert clues(text, **advice(text, "words")) == pairs


@pytest.mark.parametrize("text", ["word,pos\nrun,verb\n", "Unit,Key word\nSport,run\n"])
def test_label_is_no_clue_even_where_there_is_no_other(text):
    assert clues(text) == {"run": ""}
    assert "clue_column" in advice(text, "clues")


def test_translation_is_a_better_clue_than_an_example():
    rows = [(word, f"Look at the {word}", clue) for word, clue in FRENCH.items()]
    assert clues(as_csv([("English", "Example", "French"), *rows])) == FRENCH


@pytest.mark.parametrize("heading", ["palabra", "Mots", "Spelling words", "Week 3", "单词"])
def test_lone_heading_is_told_and_can_be_kept(heading):
    text = f"{heading}\nsol\nmar\nluz\n"
    assert list(clues(text)) == ["luz", "mar", "sol"]
    assert heading in clues(text, **advice(text, "header"))


@pytest.mark.parametrize(
    "rows",
    [
        [("Beast", "Bête"), *FRENCH.items()],
        [("Fruit", "Colour"), ("Apple", "Red"), ("Lime", "Green")],
        [("rock", "looks"), *ROWS],
        [("Animals",), ("dog",), ("cat",), ("hen",)],
    ],
)
def test_row_that_might_be_a_header_is_kept_and_the_advice_drops_it(rows):
    text = as_csv(rows)
    assert len(clues(text)) == len(rows)
    assert list(clues(text, **advice(text, "header"))) == sorted(row[0] for row in rows[1:])


@pytest.mark.parametrize("pair", [("front", "back"), ("question", "answer")])
@pytest.mark.parametrize("place", [1, 2, 3])
def test_known_headings_further_down_a_list_are_words(pair, place):
    rows = list(FRENCH.items())
    rows.insert(place, pair)
    assert clues(as_csv(rows)) == clues(as_csv(rows, lineterminator="\n\n")) == dict(rows)


def test_first_row_that_could_be_either_is_told():
    text = "front,back\nhot,cold\nup,down\n"
    assert len(clues(text)) == 2
    assert clues(text, **advice(text, "header"))["front"] == "back"


def test_subheading_over_two_columns_is_a_title_and_later_ones_are_told():
    text = as_csv([("Unit 1",), *ROWS[:3], ("Unit 2",), ROWS[3]])
    assert clues(text) == ROCKS | {"Unit 2": ""}
    assert 'no clue for "Unit 2" (line 5)' in said(text)


def test_list_of_languages_keeps_its_first():
    assert len(clues("English,anglais\nGerman,allemand\nItalian,italien\n")) == 3


def test_title_outlasts_no_header_only_if_it_could_not_be_a_word():
    assert clues(as_csv([("Rocks for week 3",), *ROWS]), header=False) == ROCKS
    text = as_csv([("shale",), *ROWS])
    assert clues(text, **advice(text, "title")) == ROCKS | {"shale": ""}


@pytest.mark.parametrize("top", ["", "Word | Digit\n"])
def test_numbers_that_may_be_clues_are_told(top):
    text = top + "one | 1\ntwo | 2\nten | 10\n"
    options = advice(text, "scores") | advice(text, "clues")
    assert entries(text, **options) == [("one", "1", 50), ("ten", "10", 50), ("two", "2", 50)]
    assert not said(text, score_column=2, header=bool(top))


def test_fractions_are_clues_and_repeated_numbers_are_scores():
    assert clues("half\t0.5\nfifth\t0.2\n") == {"half": "0.5", "fifth": "0.2"}
    assert not said("CAT;50\nDOG;50\nOWL;60\nEMU;60\n")


@pytest.mark.parametrize("top", ["", "word,clue\n"])
def test_third_column_is_never_joined_to_the_clue(top):
    text = top + "老师,lǎoshī,teacher\n朋友,péngyou,friend\n"
    assert clues(text, clue_column=3) == {"老师": "teacher", "朋友": "friend"}
    assert {clues(text)["老师"], clues(text, **advice(text, "clues"))["老师"]} == {
        "teacher",
        "lǎoshī",
    }


def test_unquoted_commas_stay_in_clues_and_doubtful_ones_are_told():
    prose = "cat,Small, furry pet\ndog,Big, loud pet\n"
    assert clues(prose) == clues(prose, clue_column=2)
    assert clues(prose)["cat"] == "Small, furry pet"
    ragged = "cat,It purrs,chat\ndog,It barks\n"
    assert clues(ragged)["cat"] == "It purrs,chat"
    assert clues(ragged, **advice(ragged, "clues"))["cat"] == "It purrs"


def test_none_says_that_there_is_no_such_column():
    text = "word,clue,score\ncat,Pet,high\n"
    assert entries(text, clue_column="none", score_column="none") == [("cat", "", 50)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clue_column": 3}, r'no column "3". It has: column 1 \("word"\), column 2 \("clue"\)'),
        ({"word_column": 0}, 'no column "0"'),
        ({"clue_column": "clues?"}, "Did you mean 'clue'"),
        ({"word_column": 1, "clue_column": "WORD"}, "clue_column names a column that is already"),
        ({"word_column": True}, "cannot be true"),
    ],
)
def test_wrong_column_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        clues("word,clue\ncat,Pet\n", **options)


CELLS = st.sampled_from(["word", "clue", "front", "back", "noun", "Unit 1", "7", "a b c d", "猫"])


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=5), st.permutations([1, 2, 3]))
def test_options_leave_nothing_to_guess(rows, order):
    word, clue, _ = order
    rows = [(*row[: word - 1], f"w{n}", *row[word:]) for n, row in enumerate(rows)]
    text = as_csv(rows)
    options = {"word_column": word, "clue_column": clue, "score_column": "none"}
    options |= {"header": False, "separator": ",", "encoding": "utf-8"}
    assert clues(text, **options) == {row[word - 1]: row[clue - 1] for row in rows}
    assert not said(text, **options)
