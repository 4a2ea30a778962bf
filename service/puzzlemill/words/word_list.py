"""A word list: spelt once, sorted, and from then on known by the hash of its content."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

import msgspec

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.record import canonical
from puzzlemill.core.sources import MAX_FILE_BYTES, Attachment
from puzzlemill.core.text import printable, some_of
from puzzlemill.core.warnings import warn
from puzzlemill.words.spelling import ANY_LANGUAGE, Spelling, Writing, writing_of

MAX_ENTRIES = 1_000_000
MAX_ANSWER = 200
MAX_CLUE = 1000
MAX_SCORE = 10**9
USUAL_SCORE = 50

# These suggest that a note, some markup or part of a clue has got into a word.
_ODD_SIGN = re.compile(r'[\t\n"#()+/:;<=>\[\]{|}（）：；]')


class Row(NamedTuple):
    """A word as the user gave it."""

    number: int
    answer: str
    clue: str = ""
    score: int = USUAL_SCORE
    other_clues: Sequence[str] = ()


class Entry(msgspec.Struct, array_like=True, frozen=True, gc=False):
    spelt: Annotated[str, msgspec.Meta(min_length=1)]
    """The cells, with a space between each two."""
    answer: str
    clue: str
    score: Annotated[int, msgspec.Meta(ge=-MAX_SCORE, le=MAX_SCORE)]

    @property
    def cells(self) -> list[str]:
        return self.spelt.split(" ")

    @property
    def length(self) -> int:
        return self.spelt.count(" ") + 1

    @property
    def word(self) -> str:
        return self.spelt.replace(" ", "")


class _Content(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    word_list: Literal[1, 2]
    """The format's version, which is 2 only if there are `other_clues`."""
    language: str
    fold_accents: bool
    writing: Writing
    entries: Annotated[list[Entry], msgspec.Meta(min_length=1, max_length=MAX_ENTRIES)]
    other_clues: dict[str, list[str]] = {}
    """The clues after the first, by `Entry.word`, of those words that have several."""


class WordList(Attachment):
    def __init__(self, content: _Content) -> None:
        self._content = content
        self.entries: Sequence[Entry] = content.entries
        self.spelling = Spelling(content.language, content.fold_accents)
        self.writing = content.writing

    @classmethod
    def spell(cls, rows: Iterable[Row], spelling: Spelling, name: str, unit: str = "line") -> Self:
        """Spell rows into a list. Messages call the file `name`, and a row a `unit`."""
        entries: dict[str, Entry] = {}
        other_clues: dict[str, list[str]] = {}
        repeated, merged, letterless, odd = [], [], [], []
        for row in rows:
            _check_limits(row, len(entries), name, unit)
            cells = spelling.cells(row.answer)
            word = "".join(cells)
            if not word:
                letterless.append(f"{unit} {row.number}")
                continue
            if len(word) != len(row.answer) and _ODD_SIGN.search(row.answer.strip()):
                odd.append(f"{word} ({unit} {row.number})")
            if word in entries:
                place, earlier = f"({unit} {row.number})", entries[word].answer
                if earlier.lower() == _tidy(row.answer).lower():
                    repeated.append(f"{word} {place}")
                else:
                    merged.append(f"{earlier} and {_tidy(row.answer)} {place} as {word}")
                if entries[word].clue or not row.clue:
                    continue
            entries[word] = Entry(" ".join(cells), _tidy(row.answer), _tidy(row.clue), row.score)
            if row.other_clues:
                other_clues[word] = list(map(_tidy, row.other_clues))
        if not entries:
            raise InputError(f"{name} has no words.")
        if repeated:
            warn(f"{name} repeats words, which are used once: {some_of(repeated)}.")
        if merged:
            warn(
                f"{name} has different words that are spelt into the same cells, so only one of "
                f"each pair is used: {some_of(merged, '; ')}."
            )
        if letterless:
            warn(f"{name} has no word on {some_of(letterless)}.")
        if odd:
            warn(f"{name} has words with signs that fill no cell: {some_of(odd)}.")
        ordered = [entries[word] for word in sorted(entries)]
        if spelling.language == ANY_LANGUAGE and _looks_turkish(ordered):
            advice = with_options("With {language}, i and ı stay apart.", language="tr")
            warn(f"{name} looks Turkish. " + advice)
        writing = writing_of(entry.spelt for entry in ordered[:: len(ordered) // 100 + 1])
        version: Literal[1, 2] = 2 if other_clues else 1
        language, folding = spelling.language, spelling.fold_accents
        words = cls(_Content(version, language, folding, writing, ordered, other_clues))
        # An export writes the content to a file, and a replay must be able to read it back.
        if len(words.content) > MAX_FILE_BYTES:
            raise InputError(f"{name} would be stored in more than {MAX_FILE_BYTES // 2**20} MB.")
        return words

    @classmethod
    def load(cls, content: bytes, name: str) -> Self:
        """The list whose stored form is `content`. Its cells are taken as they stand."""
        try:
            loaded = cls(msgspec.json.decode(content, type=_Content))
        except (msgspec.DecodeError, UnicodeError) as error:
            raise InputError(f"{name} is not a stored word list: {error}.") from None
        if len({entry.word for entry in loaded.entries} - {""}) < len(loaded.entries):
            raise InputError(f"{name} is not a stored word list: a word is empty or repeated.")
        return loaded

    @cached_property
    def content(self) -> bytes:
        return canonical(self._content)

    @cached_property
    def longest(self) -> int:
        return max(entry.length for entry in self.entries)

    def clues_of(self, entry: Entry) -> list[str]:
        """All of an entry's clues, of which `entry.clue` is the first."""
        return [entry.clue, *self._content.other_clues.get(entry.word, ())]

    def respelt(self, spelling: Spelling) -> Self:
        """The same answers, spelt into cells by other rules."""
        if spelling == self.spelling:
            return self
        rows = (
            Row(number, entry.answer, entry.clue, entry.score, self.clues_of(entry)[1:])
            for number, entry in enumerate(self.entries, 1)
        )
        return self.spell(rows, spelling, "The word list", "entry")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordList) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<WordList of {len(self.entries)} words, {self.digest[:12]}>"


def _check_limits(row: Row, earlier: int, name: str, unit: str) -> None:
    if earlier >= MAX_ENTRIES:
        raise InputError(f"{name} has more than the limit of {MAX_ENTRIES:,} words.")
    if len(row.answer) > MAX_ANSWER:
        excess = f"the word is longer than the limit of {MAX_ANSWER} characters"
    elif len(row.clue) > MAX_CLUE:
        excess = f"the clue is longer than the limit of {MAX_CLUE} characters"
    elif abs(row.score) > MAX_SCORE:
        excess = f"the score is beyond the limit of {MAX_SCORE:,}"
    else:
        return
    raise InputError(f"{name} {unit} {row.number}: {excess}.")


def _tidy(text: str) -> str:
    """One line with single spaces and composed accents."""
    if not text or (text.isascii() and text.isalnum()):
        return text
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def _looks_turkish(entries: Sequence[Entry]) -> bool:
    answers = "".join(entry.answer for entry in entries)
    return "i" in answers and any(letter in answers for letter in "ıİğ")
