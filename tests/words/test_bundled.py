import re
from importlib.resources import files
from itertools import pairwise

import pytest

from puzzlemill.words.building import masked
from puzzlemill.words.bundled import bundled, bundled_names

# Recipes name these lists by hash. A change here means that stored seeds no longer replay.
HASHES = {
    "animals": "a635d436c65db7c9087e",
    "body": "c3dc6cc9ec95d5ca31fe",
    "chengyu": "690ed60275f50110ad2b",
    "everyday": "a7c6c5a4202035b1725e",
    "geography": "15c199f7450a37c60bd2",
    "kitchen": "3c564cd026f07575acb6",
    "maths": "0f256d9c27a3a1cfe758",
    "music": "3173eea8b9a39d68089f",
    "plants": "f58a5c34cac5a815b8e3",
    "science": "1c7a239bb7bab3b95402",
    "space": "961ea9490e5e22b5cd0e",
    "sports": "f80e54aeef3c5305d1d0",
    "transport": "61244fd4fdfeded2b3d8",
    "weather": "031da84dcad86dd0707d",
}
ENGLISH = sorted(HASHES.keys() - {"chengyu"})


def test_released_lists_keep_their_hashes():
    assert {name: bundled(name).digest[:20] for name in bundled_names()} == HASHES


def test_lists_are_large_enough():
    sizes = {name: len(bundled(name).entries) for name in bundled_names()}
    assert sizes.pop("everyday") >= 3000
    assert sizes.pop("chengyu") >= 300
    assert len(sizes) >= 10
    assert min(sizes.values()) >= 60


@pytest.mark.parametrize("name", HASHES)
def test_every_word_has_a_clue_of_its_own(name):
    entries = bundled(name).entries
    assert len({entry.clue for entry in entries} - {""}) == len(entries)


@pytest.mark.parametrize("name", ENGLISH)
def test_no_clue_gives_its_answer_away_or_is_unfit_for_school(name):
    blocked = set((files("puzzlemill.words") / "blocked.txt").read_text().split())
    for entry in bundled(name).entries:
        assert masked(entry.clue, *entry.answer.lower().split()) == entry.clue
        assert blocked.isdisjoint(re.findall("[a-z]+", f"{entry.answer} {entry.clue}".lower()))


def test_no_idiom_has_two_of_its_characters_together_in_its_clue():
    for entry in bundled("chengyu").entries:
        assert not any(first + second in entry.clue for first, second in pairwise(entry.cells))
