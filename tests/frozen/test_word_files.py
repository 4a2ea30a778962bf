"""A file that a release read rightly keeps its hash, and so its puzzles."""

import base64
import json

import pytest

from puzzlemill.core.sources import Sources
from puzzlemill.words.finding import ListOptions, find_list
from tests.frozen.word_files import CASES
from tests.words.files import read

FILES = [json.loads(line) for line in CASES.read_text().splitlines()]


@pytest.mark.parametrize("case", FILES, ids=lambda case: case["name"])
def test_file_keeps_its_hash(case):
    assert read(base64.b64decode(case["data"])).digest == case["hash"]


def test_stored_list_keeps_the_cells_that_a_release_misspelt():
    """1.0.0 dropped Burmese vowel signs. A list that it stored is still the same list."""
    (case,) = (case for case in FILES if case["name"] == "stored-burmese.json")
    sources = Sources(stored={case["hash"]: base64.b64decode(case["data"])}.get)
    words = find_list(case["hash"], sources, ListOptions(language="und", fold_accents=False))
    assert (words.digest, words.entries[0].answer, words.entries[0].word) == (
        case["hash"],
        "စာ",
        "စ",
    )
