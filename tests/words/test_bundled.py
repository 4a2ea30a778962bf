import re
from importlib.resources import files
from itertools import pairwise

import pytest

from puzzlemill.words.building import masked
from puzzlemill.words.bundled import bundled, bundled_names, bundled_with

ENGLISH = sorted(set(bundled_names()) - {"chengyu"})


def test_lists_are_large_enough():
    sizes = {name: len(bundled(name).entries) for name in bundled_names()}
    assert sizes.pop("everyday") >= 3000
    assert sizes.pop("chengyu") >= 300
    assert len(sizes) >= 10
    assert min(sizes.values()) >= 60


def test_table_has_each_lists_hash():
    names = [file.name[:-4] for file in (files("puzzlemill.words") / "lists").iterdir()]
    assert bundled_names() == sorted(names)
    assert all(bundled_with(bundled(name).digest) is bundled(name) for name in names)


def test_looking_for_a_hash_reads_no_other_list():
    reads = bundled.cache_info()
    assert bundled_with("0" * 64) is None
    assert bundled.cache_info() == reads


# `general` is left out: among 30,000 words, synonyms share clues.
@pytest.mark.parametrize("name", sorted(set(bundled_names()) - {"general"}))
def test_every_word_has_a_clue_of_its_own(name):
    entries = bundled(name).entries
    assert len({entry.clue for entry in entries} - {""}) == len(entries)


# `general` has phrases, whose small words may recur in a clue: see test_general.py.
@pytest.mark.parametrize("name", sorted(set(ENGLISH) - {"general"}))
def test_no_clue_gives_its_answer_away(name):
    for entry in bundled(name).entries:
        assert masked(entry.clue, *entry.answer.lower().split()) == entry.clue


@pytest.mark.parametrize("name", ENGLISH)
def test_no_answer_or_clue_is_unfit_for_school(name):
    blocked = set((files("puzzlemill.words") / "blocked.txt").read_text().split())
    words = bundled(name)
    for entry in words.entries:
        text = " ".join([entry.answer, *words.clues_of(entry)])
        assert blocked.isdisjoint(re.findall("[a-z]+", text.lower())), text


def test_no_idiom_has_two_of_its_characters_together_in_its_clue():
    for entry in bundled("chengyu").entries:
        assert not any(first + second in entry.clue for first, second in pairwise(entry.cells))
