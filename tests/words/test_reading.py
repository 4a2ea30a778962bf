import csv
import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.words.finding import ListOptions, find_list
from tests.words.files import as_csv, as_xlsx, entries, read, said

PAIRS = [
    ("señor", "Mr, in Madrid"),
    ("ice cream", "Dessert: cold and sweet"),
    ("T-shirt", 'Top with a "crew" neck'),
    ("café", "Place for coffee"),
    ("owl", "Night bird"),
]
CHINESE = [("一心一意", "形容专注，没有别的念头"), ("三心二意", "形容犹豫不定"), ("鱼", "水里游的")]
HEADER = ("word", "clue")


def inline(words):
    return find_list(words, Sources(), ListOptions())


def joined(joint, pairs=PAIRS):
    return "".join(f"{word}{joint}{clue}\n" for word, clue in pairs)


CLEAN = as_csv([HEADER, *PAIRS])
SAVED = {
    "no header": as_csv(PAIRS),
    "another order of rows": as_csv([HEADER, *reversed(PAIRS)]),
    "semicolons": as_csv([HEADER, *PAIRS], delimiter=";"),
    "tabs": as_csv(PAIRS, delimiter="\t"),
    "bars": joined(" | "),
    "all quoted": as_csv([HEADER, *PAIRS], quoting=csv.QUOTE_ALL),
    "unquoted commas": "word,clue\n" + joined(","),
    "unquoted commas, no header": joined(", "),
    "colons": joined(": "),
    "dashes": joined(" - "),
    "equals signs": joined(" = "),
    "aligned with spaces": joined("    "),
    "mixed separators": joined(": ", PAIRS[:2]) + joined(" - ", PAIRS[2:]),
    "numbered": "".join(f"{n}. {word}: {clue}\n" for n, (word, clue) in enumerate(PAIRS, 1)),
    "title over header": "Week 3, class 4B\n\n" + CLEAN,
    "title, no header": "Animals\n" + as_csv(PAIRS),
    "title over colons": "My words\n\n" + joined(": "),
    "comments": "# made by me\n" + CLEAN + "# the end\n",
    "spreadsheet's hint": "sep=;\n" + as_csv([HEADER, *PAIRS], delimiter=";"),
    "other headings": as_csv([(" Answers ", "Hint (short)"), *PAIRS]),
    "unknown heading of clues": as_csv([("Word", "In English", "Score"), *PAIRS]),
    "unknown heading of words": as_csv([("Thing", "Description"), *PAIRS]),
    "more columns": as_csv([("#", "Clue", "Word", "Topic"), *((1, c, w, "x") for w, c in PAIRS)]),
    "row numbers": as_csv((n, *pair) for n, pair in enumerate(PAIRS)),
    "clues first": as_csv((clue, word) for word, clue in PAIRS),
    "blank rows and padding": as_csv([HEADER, ("", ""), *((*pair, "", "") for pair in PAIRS)]),
    "header repeated": as_csv([HEADER, *PAIRS[:2], HEADER, *PAIRS[2:]]),
    "line break in a clue": CLEAN.replace("Mr, in", "Mr,\r\nin"),
    "old Mac line ends": CLEAN.replace("\r\n", "\r"),
    "decomposed": CLEAN.replace("ñ", "n\u0303").replace("é", "e\u0301"),
    "stray zero byte": CLEAN.replace("owl", "owl\0"),
    "copied from Markdown": f"```csv\n{CLEAN}```\n",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    **{name: CLEAN.encode(name) for name in ("cp1252", "gb18030")},
    "xlsx": as_xlsx([("Title",), (), HEADER, *PAIRS]),
    "xlsx, off to one side": as_xlsx([("Notes",)], [(None, *pair) for pair in PAIRS]),
    "JSON pairs": json.dumps(PAIRS),
    "JSON mapping": json.dumps(dict(PAIRS), indent=2),
    "JSON in a wrapper": json.dumps({"title": "Week 3", "entries": PAIRS}, separators=(",", ":")),
    "JSON Lines": "\n".join(json.dumps({"answer": word, "clue": clue}) for word, clue in PAIRS),
}


@pytest.mark.parametrize("form", SAVED)
def test_list_is_the_same_however_it_was_saved(form):
    assert entries(SAVED[form]) == sorted(
        ((*pair, 50) for pair in PAIRS), key=lambda e: e[0].upper()
    )
    assert read(SAVED[form]).digest == inline(PAIRS).digest


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize("joint", [",", "，", "：", "\t", " ", "\u3000"])
def test_chinese_list_is_the_same_with_any_separator_and_encoding(joint, encoding):
    data = joined(joint, [("成语", "释义"), *CHINESE]).encode(encoding)
    assert read(data) == inline(CHINESE)


@pytest.mark.parametrize(
    "words",
    [
        ["Größe", "Hund", "Käse", "Löwe", "Straße", "Tür"],
        ["à la", "chien", "élève", "forêt", "garçon", "l’été"],
        ["año", "árbol", "gato", "lápiz", "mañana", "señor"],
    ],
)
def test_western_list_is_not_taken_for_chinese_and_its_encoding_is_named(words):
    data = "\r\n".join(words).encode("cp1252")
    assert read(data) == inline(words)
    assert "Encoding: Windows-1252. If letters are wrong, name the right one with enc" in said(data)


@pytest.mark.parametrize(
    ("encoding", "pairs"),
    [
        ("cp1254", [("balık", "Suda yaşar"), ("ağaç", "Dalları var")]),
        ("windows-1251", [("кошка", "животное"), ("дом", "здание")]),
        ("Shift_JIS", [("ねこ", "どうぶつ"), ("そら", "あおい")]),
        ("big5", [("學生", "讀書的人"), ("老師", "教書的人")]),
        ("utf-16-le", [("кошка", "животное"), ("дом", "здание")]),
    ],
)
def test_any_encoding_can_be_named(encoding, pairs):
    data = joined(",", pairs).encode(encoding)
    assert read(data, encoding=encoding) == inline(pairs)
    assert "ncoding" not in said(data, encoding=encoding)


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-8", "line 2 is not utf-8"), ("klingon", "no encoding 'klingon'"), ("zip", "no enc")],
)
def test_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(InputError, match=cause):
        read(b"cat\ncaf\xe9\n", encoding=encoding)


@pytest.mark.parametrize("top", ["", "word\n", "Spelling: week 3\n", "Pets\n\n", "My pets:\n"])
def test_plain_list_may_have_a_heading(top):
    assert [word for word, *_ in entries(f"{top}owl\nice cream\ncat\n")] == [
        "cat",
        "ice cream",
        "owl",
    ]


def test_words_that_look_like_headings_are_kept_below_the_first_row():
    assert len(entries("solution\nanswer\nword\nclue\n")) == 4
    assert len(entries("word,Dictionary entry\ncat,Pet\nclue,Hint\n")) == 3


def test_word_that_starts_like_a_comment_is_kept_if_it_has_a_clue():
    assert entries("#top\n#tag,Label\n# a note, of sorts\n") == [("#tag", "Label", 50)]


def test_one_line_of_words_is_a_list():
    assert [word for word, *_ in entries("cat, dog, sea lion")] == ["cat", "dog", "sea lion"]


@pytest.mark.parametrize(
    "data",
    [
        "CAT;60\nDOG;5\nOWL\n",
        "CAT 60\nDOG 5\nOWL\n",
        "score,word\n60.0,CAT\n5,DOG\n,OWL\n",
        as_xlsx([("CAT", 60), ("DOG", 5), ("OWL",)]),
        '{"CAT": 60, "DOG": {"score": 5}, "OWL": null}',
    ],
)
def test_scores_are_read_and_default_to_fifty(data):
    assert entries(data) == [("CAT", "", 60), ("DOG", "", 5), ("OWL", "", 50)]


def test_unclosed_quote_swallows_no_other_word():
    assert entries('cat,"Pet\ndog,Barks\nowl,"Hoots, at night"\n') == [
        ("cat", '"Pet', 50),
        ("dog", "Barks", 50),
        ("owl", "Hoots, at night", 50),
    ]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("cat\nCAT\ndog", "repeats words, which are used once: CAT (line 2)"),
        ("its\nit's\ndog", "spelt into the same cells, so only one of each pair is used: its and"),
        ("cat,Pet\n,Barks\nowl,Hoots", "no word on line 2"),
        ("cat (pet)\ndog", "signs that fill no cell: CATPET (line 1)"),
        ("cat,Pet\nBirds\nowl,Hoots", 'no clue for "Birds" (line 2)'),
        ("cat,Pet\nowl,#N/A", 'a spreadsheet\'s error as the clue of "owl" (line 2)'),
        ("emu\ncat,Pet\ndog,Barks", 'Title: line 1 ("emu")'),
        ("kız\nbir", "language='tr'"),
    ],
)
def test_whatever_is_dropped_or_guessed_is_warned_of(text, warning):
    assert warning in said(text)


def test_repeated_word_keeps_the_first_clue_that_it_is_given():
    assert entries("word,clue\ncat\nCat,Pet\nCAT,Feline\n") == [("Cat", "Pet", 50)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "has no words"),
        ("word,clue\n", "has no words"),
        ("word,clue,score\n", "has no words"),
        ("CAT;50\nDOG;high\nOWL;1\n", "line 2: the score 'high' is not a whole number"),
        ("cat," + "x" * 1001, "line 1: the clue is longer than the limit"),
        ('["cat", 7]', "item 2 is 7"),
        ('["cat",', "is not JSON"),
        (b"PK\x03\x04 cut short", "not a spreadsheet"),
        (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "is a PDF, not a word list"),
        (b"\x89PNG\r\n\x1a\n", "is a picture"),
        ("{\\rtf1\\ansi cat\\par dog}", "is an RTF document"),
        ("<!DOCTYPE html>\n<p>cat</p>", "is a web page"),
        (bytes(range(1, 128)), "not a text file"),
    ],
)
def test_unreadable_or_ambiguous_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@given(st.text('ab1 ,;:\t"\n#[{-é语', max_size=60).map(str.encode) | st.binary(max_size=40))
def test_any_file_is_refused_or_gives_a_list_that_survives_being_stored(data):
    try:
        words = read(data)
    except InputError:
        return
    assert read(words.content).entries == words.entries


def test_of_a_words_spellings_in_a_set_the_same_one_is_always_kept():
    spellings = {"".join(letters) for letters in product("cC", "aA", "tT", "sS")}
    assert [entry.answer for entry in inline(spellings).entries] == ["CATS"]
