"""Building a large clued list from the WordNet and SCOWL that the user has installed.

SCOWL says which spellings are words and how common each is. WordNet defines them, inflections by
way of their base forms. Words that WordNet marks as slurs or obscene are left out, and so are those
of a model-written block list.
"""

import re
from collections.abc import Collection, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Literal, TypeAlias

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.words.word_list import Row
from puzzlemill.words.wordnet import Meaning, WordNet, lines_of

Dialect: TypeAlias = Literal["american", "british", "canadian", "australian"]

MASK = "___"

_BLOCKED = files("puzzlemill.words") / "blocked.txt"
_PLAIN_WORD = re.compile("[a-z]{3,}")
_TOKEN = re.compile("[A-Za-z]+")
_ASIDE = re.compile(r" ?\([^()]*\)")
_LONG_CLUE = 80
_FEWEST_WORDS_BESIDE_A_MASK = 4


def build_rows(
    wordnet: Path, scowl: Path, size: int, dialect: Dialect, blocked: Collection[str]
) -> Iterator[Row]:
    """Each word of SCOWL up to a size that WordNet can clue. The commoner, the higher its score."""
    sizes = _scowl_sizes(scowl, size, dialect)
    try:
        dictionary = WordNet(wordnet)
    except InputError as error:
        advice = "On Debian, install wordnet-base; elsewhere, give its folder with {wordnet}."
        raise InputError(f"{error} " + with_options(advice)) from None
    except (ValueError, LookupError):
        raise InputError(f"The files in {wordnet} are not in WordNet's format.") from None
    excluded = {*_BLOCKED.read_text().split(), *map(str.lower, blocked)}
    for number, word in enumerate(sorted(sizes.keys() - excluded), 1):
        meanings = dictionary.meanings(word)
        if any(meaning.is_offensive or meaning.base in excluded for meaning in meanings):
            continue
        for clue in (_clue(word, meaning) for meaning in meanings):
            if clue and excluded.isdisjoint(_TOKEN.findall(clue.lower())):
                yield Row(number, word, clue, 100 - sizes[word])
                break


def masked(text: str, *words: str) -> str:
    """Blank each word of a text that starts like one of `words`, or contains one of 4+ letters."""
    stems = tuple(word[: min(6, max(4, len(word) - 3))] for word in words)

    def shown(token: re.Match[str]) -> str:
        plain = token[0].lower()
        holds = any(word in plain for word in words if len(word) > 3)
        return MASK if holds or plain.startswith(stems) else token[0]

    return _TOKEN.sub(shown, text)


def _clue(word: str, meaning: Meaning) -> str | None:
    """A meaning with the answer masked, unless that leaves too little to go on."""
    text = meaning.definition
    text = masked(
        _ASIDE.sub("", text).strip() if len(text) > _LONG_CLUE else text, word, meaning.base
    )
    if MASK in text:
        synonyms = (each for each in meaning.synonyms if masked(each, word, meaning.base) == each)
        if synonym := next(synonyms, None):
            text = f"{synonym}: {text}"
        elif len(_TOKEN.findall(text)) < _FEWEST_WORDS_BESIDE_A_MASK:
            return None
    form = meaning.form and masked(f" ({meaning.form})", word)
    return text and text[0].upper() + text[1:] + form


def _scowl_sizes(folder: Path, largest: int, dialect: Dialect) -> dict[str, int]:
    """For each word, the smallest of SCOWL's sizes that has it."""
    sizes: dict[str, int] = {}
    for size in range(largest, 0, -1):
        for path in (folder / f"{name}-words.{size}" for name in ("english", dialect)):
            if path.exists():
                sizes.update(dict.fromkeys(filter(_PLAIN_WORD.fullmatch, lines_of(path)), size))
    if not sizes:
        raise InputError(
            f"{folder} has no SCOWL lists up to size {largest}, such as english-words.10. "
            + with_options("On Debian, install scowl; elsewhere, give its folder with {scowl}.")
        )
    return sizes
