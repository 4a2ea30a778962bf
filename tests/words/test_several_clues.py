import json

from puzzlemill.words.spelling import Spelling
from puzzlemill.words.word_list import Row, WordList

ROWS = [Row(1, "café", "Bistro", 60, ["Coffee  shop", "Diner"]), Row(2, "tea", "Hot drink")]


def test_list_with_one_clue_a_word_is_stored_in_format_1():
    assert json.loads(WordList.spell(ROWS[1:], Spelling(), "list").content) == {
        "word_list": 1,
        "language": "und",
        "fold_accents": False,
        "writing": "ltr",
        "entries": [["T E A", "tea", "Hot drink", 50]],
    }


def test_several_clues_survive_storing_and_respelling():
    words = WordList.spell(ROWS, Spelling(), "list")
    assert json.loads(words.content)["word_list"] == 2
    for each in WordList.load(words.content, "list"), words.respelt(Spelling(fold_accents=True)):
        clues = list(map(each.clues_of, each.entries))
        assert clues == [["Bistro", "Coffee shop", "Diner"], ["Hot drink"]]
