"""The model-written lists that come with Puzzlemill.

Recipes name them by hash, so a released list is never edited: a better one gets a new name.
"""

import csv
import io
from functools import cache
from importlib.resources import files

from puzzlemill.words.spelling import Spelling
from puzzlemill.words.word_list import Row, WordList

_FOLDER = files("puzzlemill.words") / "lists"
_LANGUAGES = {"chengyu": "zh"}


@cache
def bundled_names() -> list[str]:
    return sorted(file.name[:-4] for file in _FOLDER.iterdir() if file.name.endswith(".csv"))


@cache
def bundled(name: str) -> WordList:
    _, *pairs = csv.reader(io.StringIO((_FOLDER / f"{name}.csv").read_text("utf-8")))
    rows = (Row(number, word, clue) for number, (word, clue) in enumerate(pairs, 2))
    return WordList.spell(rows, Spelling(_LANGUAGES.get(name, "en")), name)


def bundled_with(digest: str) -> WordList | None:
    return next((words for words in map(bundled, bundled_names()) if words.digest == digest), None)
