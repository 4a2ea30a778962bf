"""Lists as flashcard programs, dictionaries, notes and websites write them."""

import json

import pytest

from puzzlemill.core.errors import InputError
from tests.words.files import advice, clues, entries, reading, said

BIRDS = {"wren": "Tiny brown bird", "barn owl": "Pale night hunter", "swift": "Fast, dark flier"}
WORDS = dict.fromkeys(["wren", "swift", "gull"], "")


def lines(template, pairs=BIRDS):
    return "".join(template.format(word, clue) + "\n" for word, clue in pairs.items())


FORMS = {
    "a space": lines("{} {}"),
    "numbered, with a space": lines("1. {} {}"),
    "numbered with no point": "".join(
        f"{number} {word} {clue}\n" for number, (word, clue) in enumerate(BIRDS.items(), 7)
    ),
    "JSON by number": json.dumps(
        {number: {"term": w, "def": c} for number, (w, c) in enumerate(BIRDS.items())}
    ),
    "clue on the next line": lines("{}\n{}\n"),
    **{
        f"separated by {signs}": lines(f"{{}}{signs}{{}}")
        for signs in ("///", " / ", "::", " -> ", "=>", " ~ ", "@", " >> ", "##", ":-", "-", "→")
    },
    "cards on one line": ";".join(f"{word}\t{clue}" for word, clue in BIRDS.items()),
    "cards with their own signs": "".join(f"{word}::{clue}$$" for word, clue in BIRDS.items()),
    "pronunciation in brackets": lines("{} [rɛn] {}"),
    "pronunciation in slashes": lines("{} /ˈrɛn/ - {}"),
    "part of speech": lines("{} (n.): {}"),
    "both": lines("{} /rɛn/ (noun) {}"),
    "part of speech in the word's cell": lines("{} (n)\t{}"),
    "dictionary columns": lines("{}\t[rɛn]\tn.\t{}"),
    "Anki": "#separator:tab\n#html:true\n" + lines("<b>{}</b>\t<div>{}</div>&nbsp;[sound:a.mp3]"),
    "Anki with decks and tags": "#separator:Pipe\n#html:false\n#guid column:1\n#deck column:2\n"
    "#tags column:5\n" + lines("x{0}|Birds|{0}|{1}|a long row of tags for this card"),
    "Anki with named columns": "#separator:;\n#columns:Back;Front\n" + lines("{1};{0}"),
    "Anki with no settings": lines('{}[sound:a.ogg]\t"<img src=""a.png"">{}<br />"'),
    "Markdown table": "# Birds\n\nLearn these, please.\n\n| Bird | Looks |\n|:--|--:|\n"
    + lines("| **{}** | *{}* |"),
    "Markdown table with no outer bars": "Bird | Looks\n--- | ---\n" + lines("[{}](a.md) | {}"),
    "ruled table": "+---+---+\n| word | clue |\n+---+---+\n" + lines("| {} | {} |") + "+---+---+",
    "underlined header": "Word    Clue\n----    ----\n" + lines("{}    {}"),
    "Markdown list": "## Birds\n" + lines("- **{}**: {}"),
    "Markdown list with only bold": lines("1. __{}__ {}"),
    "Markdown with the colon in bold": lines("**{}:** {}\n"),
    "Markdown with markup in clues": lines("* {} - _{}_"),
    "JSON with other keys": json.dumps(
        [{"id": n, "bird": w, "pos": "noun", "looks": c} for n, (w, c) in enumerate(BIRDS.items())]
    ),
    "JSON with keys in camel case": json.dumps(
        [{"shortDefinition": [clue], "headWord": word} for word, clue in BIRDS.items()]
    ),
    "JSON mapping of objects": json.dumps({w: {"gloss": c} for w, c in BIRDS.items()}),
    "JSON wrapped twice": json.dumps({"data": {"tags": ["a"], "words": list(BIRDS.items())}}),
    "JSON wrapper round a mapping": json.dumps({"title": "Birds", "words": BIRDS}),
    "JSON rows": json.dumps([["Unit", "Term", "Meaning"], *(["A", *b] for b in BIRDS.items())]),
    "JSON with mixed items": json.dumps(
        [
            ["wren", BIRDS["wren"]],
            {"answer": "swift", "hint": BIRDS["swift"]},
            {"word": "barn owl", "clue": BIRDS["barn owl"]},
        ]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_words_and_clues_are_read_from_every_form(form):
    assert clues(FORMS[form]) == BIRDS
    assert clues(FORMS[form].replace("\n", "\r\n").encode("utf-8-sig")) == BIRDS


@pytest.mark.parametrize(
    "text",
    [
        "3\nwren/SM\nswift/MRTSPY\ngull\n",
        "3\nwren\nswift\ngull\n",
        "40000\n\tA licence, indented\nwren/12,7 po:noun\nswift/3\tst:swift\ngull\t4\n",
        "wren/SM\nswift/S\ngull\n",
        "- **wren**\n- *swift*\n- `gull`\n",
        "wren [rɛn]\nswift (adj.)\ngull n.\n",
    ],
)
def test_flags_counts_and_markup_are_no_part_of_a_word(text):
    assert clues(text) == WORDS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wren [ren] n.鹪鹩；小鸟\ngull[gʌl]n.海鸥\n", {"wren": "n.鹪鹩；小鸟", "gull": "n.海鸥"}),
        ("wren n. 鹪鹩\ngive up vt.放弃，认输\n", {"wren": "n. 鹪鹩", "give up": "vt.放弃，认输"}),
        (
            "wren 鹪鹩，小鸟\nbarn owl 仓鸮，猴面鹰\n",
            {"wren": "鹪鹩，小鸟", "barn owl": "仓鸮，猴面鹰"},
        ),
        ("кошка cat\nдом house\n", {"кошка": "cat", "дом": "house"}),
        (
            "wren A tiny, shy bird\ngull A big, loud bird\n",
            {"wren": "A tiny, shy bird", "gull": "A big, loud bird"},
        ),
        ("WREN tiny bird\nGULL sea bird\n", {"WREN": "tiny bird", "GULL": "sea bird"}),
        ("Wren Tiny bird\nGull Sea bird\n", {"Wren": "Tiny bird", "Gull": "Sea bird"}),
        (
            "wren a tiny, brown bird\ngull a big white sea bird\n",
            {"wren": "a tiny, brown bird", "gull": "a big white sea bird"},
        ),
    ],
)
def test_word_ends_at_its_annotation_or_a_change_of_script_case_or_length(text, expected):
    assert clues(text) == expected


@pytest.mark.parametrize(
    "phrases",
    [
        ["barn owl", "blue tit", "sea eagle"],
        ["a piece of cake", "once in a blue moon", "in the same boat"],
        ["New York", "Rio de Janeiro", "Great Wall of China"],
        ["T-shirt", "x-ray", "mother-in-law"],
    ],
)
def test_phrases_are_not_cut(phrases):
    assert clues("\n".join(phrases)) == dict.fromkeys(phrases, "")


def test_either_guess_about_spaces_is_told_and_can_be_reversed():
    pairs, sayings = "perro dog\ngato cat\n", "turn a blind eye\nbreak a leg\n"
    assert clues(pairs, **advice(pairs, "separator")) == {"perro": "dog", "gato": "cat"}
    prose = "wren hops in hedges, sings\ngull flies at sea, cries\n"
    assert clues(prose, **advice(prose, "separator"))["wren"] == "hops in hedges, sings"
    assert list(clues(sayings, **advice(sayings, "separator"))) == sorted(sayings.splitlines())


@pytest.mark.parametrize("separator", ["tab", "\\t", "\t"])
def test_given_separator_is_the_only_one(separator):
    text = "well, well\tSurprise\nrock; roll\n"
    assert clues(text, separator=separator) == {"well, well": "Surprise", "rock; roll": ""}


def test_any_text_can_be_the_separator_and_may_recur_in_a_clue():
    text = "wren is tiny\ngull is what is loud\n"
    assert clues(text, separator=" is ") == {"wren": "tiny", "gull": "what is loud"}


@pytest.mark.parametrize("clue", ["Fish &amp; chips", "It&#39;s hot", "A <b>bold</b> bird"])
def test_html_in_clues_is_told_and_the_advice_removes_it(clue):
    text = f"word,clue\nwren,{clue}\ngull,1 < 2 & 3 > 2\n"
    assert 'has HTML, which is printed as it stands, in clues: "wren" (line 2).' in said(text)
    assert "#html:true" in said(text)
    assert not said("#html:true\n" + text)
    assert clues("#html:true\n" + text)["gull"] == "1 < 2 & 3 > 2"


def test_blanks_and_sums_in_a_bulleted_list_are_not_markup():
    assert clues("- wren: A ___ is tiny\n- six: 1 * 2 * 3\n") == {
        "wren": "A ___ is tiny",
        "six": "1 * 2 * 3",
    }


def test_json_key_is_chosen_by_name_and_numbers_can_be_clues():
    text = json.dumps([{"en": "one", "fr": "un", "n": 1}, {"en": "two", "fr": "deux", "n": 2}])
    assert entries(text, word_column="fr", clue_column="en", score_column="n") == [
        ("deux", "two", 2),
        ("un", "one", 1),
    ]
    mapping = '{"one": 1, "two": 2}'
    assert clues(mapping, **advice(mapping, "scores")) == {"one": "1", "two": "2"}
    with pytest.raises(InputError, match=r"no column in list called 'de'. Choose from: en, fr, n"):
        clues(text, clue_column="de")


def test_account_tells_each_decision_and_what_was_passed_over():
    text = "# mine\nBirds\n\nNo.;Word;Clue;Topic\n1;wren;Tiny bird;Garden\n"
    assert [finding.sentence for finding in reading(text).account] == [
        "Encoding: UTF-8.",
        "Separator: semicolon.",
        'Title: line 2 ("Birds").',
        'Header: line 4 ("No. | Word | Clue | Topic").',
        'Words: column 2 ("Word").',
        'Clues: column 3 ("Clue").',
        "Scores: none.",
        "Passed over: comments and rules (line 1).",
        'Passed over: column 1 ("No."), column 4 ("Topic").',
    ]
    assert not said(text)


def test_number_in_an_anki_setting_may_have_any_kind_of_space_after_it():
    text = "#separator:tab\n#tags column:2\x1c\ncat\tpets\tIt purrs\nowl\tbirds\tIt hoots\n"
    assert clues(text) == clues("cat,It purrs\nowl,It hoots")
