"""What a program can check of `general`, the scored list that fills newspaper grids."""

import re
from collections import Counter

import pytest

from puzzlemill.engines.crossword.newspaper.forms import Answers
from puzzlemill.words.building import masked
from puzzlemill.words.bundled import bundled

GENERAL = bundled("general")
CLUES = {entry.answer: GENERAL.clues_of(entry) for entry in GENERAL.entries}
PAIRS = [(answer, clue) for answer, clues in CLUES.items() for clue in clues]

FEWEST_OF_LENGTH = {3: 700, 4: 2300, 5: 4000, 6: 5000, 7: 5000, 8: 4500, 9: 2500} | dict.fromkeys(
    range(10, 16), 400
)
NOUNS = {
    "carrier",
    "copier",
    "crier",
    "flier",
    "photocopier",
    "priest",
    "qualifier",
    "supplier",
    "terrier",
    "worrier",
}
"""These only look like comparatives or superlatives."""
BRITISH_SPELLING = re.compile(
    r"\b(?:(?:arm|behavi|col|fav|flav|harb|hon|hum|lab|neighb|od|rum|vap)our\w*"
    r"|(?:cent|fib|lit|met|theat)res?|(?:apolog|critic|organ|real|recogn)is(?:e[ds]?|ing)"
    r"|(?:cancel|label|model|travel)l(?:ed|ers?|ing)|(?:def|lic|off)ences?"
    r"|aluminium|cheques?|cosy|jewellery|kerbs?|mould\w*|plough\w*|pyjamas|tyres?)\b"
)


def words_of(text):
    return re.findall("[a-z]+", text.lower())


def test_it_has_the_spread_of_lengths_that_a_15x15_needs():
    counts = Counter(len(entry.word) for entry in GENERAL.entries)
    assert counts.total() >= 30_000
    assert counts.keys() == FEWEST_OF_LENGTH.keys()
    assert all(counts[length] >= fewest for length, fewest in FEWEST_OF_LENGTH.items())


def test_every_entry_is_scored_and_few_are_weak():
    scores = Counter(entry.score for entry in GENERAL.entries)
    assert scores.keys() == {30, 40, 50, 60, 70}
    assert scores[30] < scores.total() / 25


def test_words_of_up_to_five_letters_have_three_clues():
    short = [entry for entry in GENERAL.entries if len(entry.word) <= 5]
    assert [entry.answer for entry in short if len(GENERAL.clues_of(entry)) < 3] == []


def test_an_entrys_clues_all_differ():
    wordings = Counter((answer, clue.lower().replace('"', "")) for answer, clue in PAIRS)
    assert [pair for pair, count in wordings.items() if count > 1] == []


def test_no_clue_holds_a_word_that_begins_like_a_word_of_its_answer():
    def holds_one(answer, clue):
        words = [
            word for word in words_of(answer) if len(word) > 2 and word not in ("the", "and", "for")
        ]
        return masked(clue, *words) != clue

    assert [pair for pair in PAIRS if holds_one(*pair)] == []


def test_no_clue_gives_its_own_answer_away_by_the_rule_that_grids_are_checked_with():
    for entry in GENERAL.entries:
        answer = Answers([(entry.word, entry.answer)])
        assert not any(map(answer.given_away_by, CLUES[entry.answer])), entry.answer


@pytest.mark.parametrize(
    ("ending", "sign"), [("ier", r"er\b|^More |^Less "), ("iest", r"st\b")], ids=["ier", "iest"]
)
def test_comparatives_and_superlatives_have_clues_to_match(ending, sign):
    pairs = [
        (answer, clue)
        for answer, clue in PAIRS
        if answer.endswith(ending) and f"{answer.removesuffix(ending)}y" in CLUES
        if answer not in NOUNS
    ]
    assert len(pairs) > 50
    assert [pair for pair in pairs if not re.search(sign, pair[1])] == []


@pytest.mark.parametrize(("ending", "clash"), [("s", "ed"), ("ed", "s"), ("ing", "s")])
def test_a_one_word_clue_is_not_inflected_against_its_answer(ending, clash):
    def is_inflected(word, ending):
        stem = word.removesuffix(ending)
        return stem != word and not word.endswith("ss") and (stem in CLUES or f"{stem}e" in CLUES)

    pairs = [pair for pair in PAIRS if pair[1].isalpha() and is_inflected(pair[0], ending)]
    assert len(pairs) > 200
    assert [pair for pair in pairs if is_inflected(pair[1].lower(), clash)] == []


def test_answers_are_written_as_people_write_them():
    written = re.compile(r"'?[A-Za-z]+(?:(?:[ '-]|' |'-)[A-Za-z]+)*'?")
    lost_a_mark = re.compile(r"\b(?:dont|cant|youre|thats|whats|ones [a-z]+|self [a-z]+)\b")
    assert [each for each in CLUES if not written.fullmatch(each) or lost_a_mark.search(each)] == []


def test_clues_are_short_plain_and_balanced():
    def is_tidy(clue):
        is_balanced = clue.count('"') % 2 == 0 and clue.count("(") == clue.count(")")
        is_spaced = clue == " ".join(clue.split())
        return (
            is_balanced
            and is_spaced
            and clue.isascii()
            and len(clue) <= 60
            and not clue[0].islower()
        )

    assert [pair for pair in PAIRS if not is_tidy(pair[1])] == []


def test_no_clue_states_its_answers_length():
    length = re.compile(r"\(\d[\d, -]*\)|\b\w+-letter\b|\b\d+ letters\b")
    assert [pair for pair in PAIRS if length.search(pair[1])] == []


def test_spelling_is_american():
    assert [pair for pair in PAIRS if BRITISH_SPELLING.search(" ".join(pair).lower())] == []
