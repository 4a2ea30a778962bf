import unicodedata

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.words.spelling import Spelling, enumeration, read_language, writing_of


@pytest.mark.parametrize(
    ("text", "word", "lengths"),
    [
        ("ice cream", "ICECREAM", "3,5"),
        ("T-shirt", "TSHIRT", "1-5"),
        ("o'clock", "OCLOCK", "6"),
        ("o’clock", "OCLOCK", "6"),
        ("St. Mary-le-Bow", "STMARYLEBOW", "2,4-2-3"),
        ("große Straße", "GROSSESTRASSE", "6,7"),
        ("ൎ aൎ#", "ൎAൎ", "1,2"),
        ("Ｈ２Ｏ", "H2O", "3"),
        ("co\u00adop\u200b", "COOP", "4"),
    ],
)
def test_only_letters_fill_cells_and_the_enumeration_shows_the_rest(text, word, lengths):
    assert Spelling().cells(text) == list(word)
    assert enumeration(text, len(word)) == lengths


@pytest.mark.parametrize(
    ("text", "spelling", "cells"),
    [
        ("año", Spelling(), "A Ñ O"),
        ("añoró", Spelling(fold_accents=True), "A N O R O"),
        ("añoró", Spelling("es", True), "A Ñ O R O"),
        ("Tür", Spelling(), "T Ü R"),
        ("Tür", Spelling(fold_accents=True), "T U R"),
        ("Tür", Spelling("de", True), "T U E R"),
        ("FUẞ", Spelling(), "F U S S"),
        ("cœur", Spelling("fr", True), "C O E U R"),
        ("kızgın bir", Spelling("tr"), "K I Z G I N B İ R"),
        ("kâğıt", Spelling("tr", True), "K A Ğ I T"),
        ("ёжий", Spelling("ru", True), "Е Ж И Й"),
        ("一心一意", Spelling(), "一 心 一 意"),
        ("किताब", Spelling(), "कि ता ब"),
        ("किताब", Spelling(fold_accents=True), "कि ता ब"),
        ("שָׁלוֹם", Spelling("he", True), "ש ל ו מ"),
        ("كـتاب", Spelling(), "ك ت ا ب"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_cells_follow_the_language_however_accents_are_composed(text, spelling, cells, form):
    assert spelling.cells(unicodedata.normalize(form, text)) == cells.split()


def test_enumeration_counts_the_cells_that_folding_adds():
    assert enumeration("grüne Tür", 10) == "6,4"


@given(st.text(), st.booleans())
def test_no_cell_is_empty_or_holds_a_space_or_a_block(text, fold):
    cells = Spelling(fold_accents=fold).cells(text)
    assert all(cell and not {" ", "#"} & set(cell) for cell in cells)


SCRIPTS = """
    Latin Greek Cyrillic Armenian Georgian Hebrew Arabic Syriac Thaana Nko Devanagari
    Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Tibetan Myanmar
    Khmer Tai_Tham Tai_Viet New_Tai_Lue Balinese Javanese Ahom Ethiopic Mongolian Hangul Katakana
"""
UNICODE = "".join(map(chr, range(0x12000)))


def letters_and_marks(text):
    return sorted(
        regex.findall(r"[\p{L}\p{M}]", unicodedata.normalize("NFKD", text).casefold().upper())
    )


@pytest.mark.parametrize("script", SCRIPTS.split())
def test_no_letter_or_mark_of_any_script_vanishes(script):
    own = rf"[\p{{{script}}}&&[\p{{L}}\p{{M}}]--\p{{Default_Ignorable_Code_Point}}]"
    # Compatibility forms, such as ligatures, are first written out, and some hold a space.
    found = regex.findall(own, UNICODE, regex.V1)
    alphabet = [each for each in found if unicodedata.normalize("NFKC", each) == each]

    def keeps_all(text):
        assert letters_and_marks(Spelling().word(text)) == letters_and_marks(text)

    keeps_all(alphabet[0] + "".join(alphabet))
    settings(max_examples=25)(given(st.text([*alphabet, " ", "-"], max_size=8))(keeps_all))()


def test_burmese_signs_stay_with_their_letters_so_words_stay_apart():
    assert Spelling().cells("ကျောင်းသား") == ["ကျော", "င်း", "သား"]
    assert len({Spelling().word(word) for word in ("စ", "စာ", "စား")}) == 3


def test_hebrew_and_arabic_are_written_right_to_left():
    assert [writing_of(word) for word in ("שלום", "كتاب", "CAT", "猫")] == ["rtl"] * 2 + ["ltr"] * 2


def test_language_is_a_code_with_or_without_a_region():
    assert read_language("pt-BR") == read_language("PT") == "pt"
    with pytest.raises(InputError, match="'Turkish' is not a language code"):
        read_language("Turkish")
