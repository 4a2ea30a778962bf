"""The model-written lists that come with Puzzlemill.

Recipes name them by hash, so a released list is never edited: a better one gets a new name.
"""

import csv
import io
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from puzzlemill.words.spelling import Spelling
from puzzlemill.words.word_list import Row, WordList

_FOLDER = files("puzzlemill.words") / "lists"
_LANGUAGES = {"chengyu": "zh"}

# Written out, so that looking for a hash reads no list but the one that has it.
_HASHES = {
    "animals": "a635d436c65db7c9087ecf3088465fcf18cae56c274a2580a907990b3f346e24",
    "body": "c3dc6cc9ec95d5ca31fe689ffdc68d6ccea793a98dd573ee0fff8ba7936354eb",
    "chengyu": "690ed60275f50110ad2bb845149e579e0f4eb347a5a0f7bf829364f80ce803d8",
    "everyday": "a7c6c5a4202035b1725e11b2b55da684496f5887e256a39b63764c48557bdef5",
    "general": "8177c59ee2beabd35a1f006fafbc39c55745d5ff5c4275da4401dd0cfab95cd4",
    "geography": "15c199f7450a37c60bd2835d251caebbf9e52d9daf574e748f7b1170d7be60d6",
    "kitchen": "3c564cd026f07575acb6ef83c4f792b42be76b3e25308562f5a24c796b003b20",
    "maths": "0f256d9c27a3a1cfe7588f15263a6cda74d0f6b01af033efe766d1e1c2edd174",
    "music": "3173eea8b9a39d68089fb9b2afecb9120a32e5892c66d30df37bb1317d880b98",
    "plants": "f58a5c34cac5a815b8e3d6b0d06dd8697566bb51de1c55a81b396fc42c81ce9d",
    "science": "1c7a239bb7bab3b954024c71faf8aad1469b45e288f1cb54fc234fb318556e0c",
    "space": "961ea9490e5e22b5cd0ea873cecfcbc2897ce3001916c74d1f5687111cb2ef8d",
    "sports": "f80e54aeef3c5305d1d035a1f8ca606ce6e50fc8af41edafffa57e1948dc31a2",
    "transport": "61244fd4fdfeded2b3d8dc8795ffa3f83691622586480ea20be09dbdd6417877",
    "weather": "031da84dcad86dd0707d977c1c2df7bf32fd699c78cc2706bc56d4685bf255c8",
}


def bundled_names() -> list[str]:
    return list(_HASHES)


@cache
def bundled(name: str) -> WordList:
    rows = _rows((_FOLDER / f"{name}.csv").read_text("utf-8"))
    return WordList.spell(rows, Spelling(_LANGUAGES.get(name, "en")), name)


def bundled_with(digest: str) -> WordList | None:
    return next((bundled(name) for name, known in _HASHES.items() if known == digest), None)


def _rows(text: str) -> Iterator[Row]:
    """A line is `word,clue` or, in a scored list, `word,score` and one or more clues."""
    heading, *lines = csv.reader(io.StringIO(text))
    for number, (word, *fields) in enumerate(lines, 2):
        if "score" in heading:
            score, clue, *other_clues = fields
            yield Row(number, word, clue, int(score), other_clues)
        else:
            yield Row(number, word, fields[0])
