"""How a word as people write it becomes the cells of a grid.

This is the only place where Unicode's tables decide anything about a word. A list is spelt once,
when it is first read, and stored with its cells.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import regex

from puzzlemill.core.errors import InputError

Writing: TypeAlias = Literal["ltr", "rtl"]

ANY_LANGUAGE = "und"

_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*", re.ASCII | re.IGNORECASE)
CHARACTER = r"\X(?:(?=\p{M})\X)*"
"""A grapheme cluster, with the marks that Unicode leaves outside one, such as Burmese ာ and း."""
_CELL = regex.compile(
    # A few letters, such as Malayalam's dot reph, would join even a space or a sign that follows.
    r"\p{GCB=Prepend}(?<=\p{L})(?![\p{L}\p{M}\p{N}])"
    # A script's own mark fills a cell even with no letter before it. A stray accent fills none.
    rf"|(?=[\p{{L}}\p{{N}}]|(?![\p{{Inherited}}\p{{Common}}])\p{{M}}){CHARACTER}"
)
_STATED_LENGTH = re.compile(r"\s*[(（\[](\d[\d\s,，–-]*)(?:letters)?[)）\]]\s*$")
# Apostrophes, Arabic's stretching stroke and invisible marks neither fill a cell nor end a word.
_SILENT = regex.compile(r"['’‘ʼ`´＇ـ\p{Default_Ignorable_Code_Point}]")
_WORD_BREAK = regex.compile(r"([\s\p{Pd}/_]+)")
# In other scripts, such as Devanagari, a mark is part of the letter and no accent.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\p{Arabic}])\p{Mn}+")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_TYPING_SCRIPTS = ("Bopomofo", "Han", "Hiragana", "Latin")

_DOTTED_I = str.maketrans("i", "İ")
_LETTER_CHANGES = {
    "tr": _DOTTED_I,
    "az": _DOTTED_I,
    "he": str.maketrans("ךםןףץ", "כמנפצ"),
    "ja": str.maketrans(
        "ぁぃぅぇぉっゃゅょァィゥェォッャュョ", "あいうえおつやゆよアイウエオツヤユヨ"
    ),
}
_PLAIN_FORMS = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Й": "Й"}
_UMLAUTS = {"Ä": "AE", "Ö": "OE", "Ü": "UE"}
# Folding spares what a language counts as letters of its own.
_OWN_LETTERS = {
    "es": "Ñ",
    "tr": "ÇĞİÖŞÜ",
    "az": "ÇĞİÖŞÜ",
    "sv": "ÅÄÖ",
    "fi": "ÅÄÖ",
    "da": "ÆØÅ",
    "no": "ÆØÅ",
    "nb": "ÆØÅ",
    "nn": "ÆØÅ",
    "uk": "Ї",
}
LANGUAGES_WITH_RULES = frozenset({"de", *_LETTER_CHANGES, *_OWN_LETTERS})


@dataclass(frozen=True)
class Spelling:
    language: str = ANY_LANGUAGE
    fold_accents: bool = False

    def cells(self, text: str) -> list[str]:
        """One upper-case, user-perceived character for each cell. Punctuation fills none."""
        changes = _LETTER_CHANGES.get(self.language)
        if text.isascii() and text.isalnum() and not changes:
            return list(text.upper())
        text = unicodedata.normalize("NFKC", _SILENT.sub("", text)).translate(changes or {})
        cells = _CELL.findall(unicodedata.normalize("NFC", text.replace("ẞ", "ß").upper()))
        return _CELL.findall("".join(map(self._folded, cells))) if self.fold_accents else cells

    def word(self, text: str) -> str:
        return "".join(self.cells(text))

    def _folded(self, cell: str) -> str:
        if cell in _OWN_LETTERS.get(self.language, ""):
            return cell
        if self.language == "de" and cell in _UMLAUTS:
            return _UMLAUTS[cell]
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", cell))
        return _PLAIN_FORMS.get(cell) or unicodedata.normalize("NFC", bare)


def read_language(tag: str) -> str:
    """The language of a tag such as `pt-BR`."""
    if found := _LANGUAGE_TAG.fullmatch(tag):
        return found[1].lower()
    raise InputError(f"{tag!r:.40} is not a language code. Give one such as en, es or tr.")


def writing_of(cells: Iterable[str]) -> Writing:
    """The direction in which most of these cells are read."""
    balance = sum(1 if _RIGHT_TO_LEFT.match(cell) else -1 for cell in cells)
    return "rtl" if balance > 0 else "ltr"


def typing_scripts(text: str) -> list[str]:
    """Those of a text's scripts that an input method spells with, or offers a choice of."""
    return [name for name in _TYPING_SCRIPTS if regex.search(rf"\p{{Script={name}}}", text)]


def enumeration(answer: str, length: int) -> str:
    """The lengths of an answer's parts, such as `3,5` for "ice cream" and `1-5` for "T-shirt"."""
    pieces = _WORD_BREAK.split(answer)
    joints = ["", *("," if gap.isspace() else "-" for gap in pieces[1::2])]
    spelling = counting_spelling(answer, length)
    if spelling is None:
        return str(length)
    counts = [len(spelling.cells(part)) for part in pieces[::2]]
    parts = (f"{joint}{count}" for joint, count in zip(joints, counts, strict=True) if count)
    return "".join(parts).lstrip(",-")


def counting_spelling(answer: str, length: int) -> Spelling | None:
    """A spelling by which the parts of an answer fill this many cells, if there is one.

    Folding can make one letter two, and a puzzle does not say how its list was spelt.
    """
    parts = _WORD_BREAK.split(answer)[::2]
    for spelling in (Spelling(), Spelling(fold_accents=True), Spelling("de", fold_accents=True)):
        if sum(len(spelling.cells(part)) for part in parts) == length:
            return spelling
    return None


def without_length(clue: str, length: int) -> str:
    """A clue without a final "(3,5)" or "(8)" that is its answer's length, which puzzles add."""
    stated = _STATED_LENGTH.search(clue, max(0, len(clue) - 60))
    if not stated or not stated.start():
        return clue
    is_the_length = sum(map(int, re.findall(r"\d+", stated[1]))) == length
    return clue[: stated.start()] if is_the_length else clue


def means(guess: str, word: str, answer: str) -> bool:
    """Whether a player wrote an entry, in its grid form or as it was given, in whatever case."""
    spelling = typing_of(word, answer)
    return spelling.word(guess) in (word, spelling.word(answer))


def typing_of(word: str, answer: str) -> Spelling:
    """The spelling for a player's guess at an entry. It keeps accents, and Turkish i and ı."""
    return Spelling("tr" if "İ" in word or "ı" in answer else ANY_LANGUAGE)
