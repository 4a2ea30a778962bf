"""`puzzlemill.score`, on replies as language models write them."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlemill
from puzzlemill import InputError, score

WORDS = {"ice cream": "Cold", "café": "Coffee house", "crate": "Box", "trace": "Hint"}
DESIGNS = {
    "walls": ("maze", {"rows": 6, "cols": 6, "surface": "mobius"}),
    "tiles": ("maze", {"rows": 7, "cols": 7, "generator": "obstacles"}),
    "hex": ("maze", {"rows": 5, "cols": 5, "tiling": "hex"}),
    "circle": ("maze", {"rows": 4, "tiling": "circle"}),
    "foods": ("snake", {}),
    "pose": ("snake", {"generator": "shift"}),
    "crossword": ("crossword", {"words": WORDS, "require_all": True}),
    "chinese": (
        "crossword",
        {"words": {"一心一意": "专心", "三心二意": "不专心", "意气风发": "精神"}},
    ),
}
ROUTES = [name for name, (kind, _) in DESIGNS.items() if kind != "crossword"]
SPELT = {"R": "right", "D": "down", "L": "left", "U": "up"}


@cache
def made(name):
    kind, params = DESIGNS[name]
    return puzzlemill.make(kind, 1, **params)


def moves_of(record):
    moves = record["solution"]["moves"]
    return moves.split() if "cells" in record["solution"] else list(moves)


def entries_of(record):
    return [(each["number"], each["direction"], each) for each in record["puzzle"]["placements"]]


def lines(form, record):
    return "\n".join(
        form.format(n=number, way=way, Way=way.title(), W=way[0].upper(), **each)
        for number, way, each in entries_of(record)
    )


@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize("separator", [" ", ", ", " -> ", " → ", "\n", "，"])
@pytest.mark.parametrize(
    "reply",
    [
        "{}",
        "I'd go down first. <answer>U</answer> No, wait.\n<ANSWER>\n{}\n</ANSWER> Done, <answer>",
        "<answer>The route is `{}`.</answer>",
        "Put it in <answer> tags: <answer>```\n{}\n```</answer>",
        "Let's see what is left. I start at S.\n\n**Final answer:** {}.\n\nHere R is right, OK?",
        "答案是{}。",
        "<answer>{}",
    ],
)
def test_route_is_found_however_it_is_written(name, separator, reply):
    assert score(made(name), reply.format(separator.join(moves_of(made(name))))) == 1


def test_route_may_be_words_arrows_lower_case_a_numbered_list_or_cells():
    record = made("walls")
    moves = record["solution"]["moves"]
    for written in (
        ", ".join(map(SPELT.get, moves)).capitalize(),
        moves.translate(str.maketrans("RDLU", "→↓←↑")),
        moves.lower(),
        json.dumps(list(moves)),
        "\n".join(f"{number}. {move}" for number, move in enumerate(moves, 1)),
    ):
        assert score(record, f"The 2 ends are joined by:\n{written}\nThat is all.") == 1
    assert score(made("hex"), f"The cells are {made('hex')['solution']['cells']}, of 25.") == 1


@pytest.mark.parametrize("name", ["walls", "hex", "circle"])
def test_route_may_be_latex_a_sentence_or_steps_with_the_places_reached(name):
    moves = moves_of(made(name))
    for written in (
        "$\\boxed{" + "\\ ".join(moves) + "}$",
        " \\rightarrow ".join(f"\\text{{{move}}}" for move in moves),
        "/".join(moves),
        f"{', then '.join(moves[:-1])} and {moves[-1]}.",
        "\n".join(f"- **Step {number}:** {move}" for number, move in enumerate(moves, 1)),
        "\n".join(f"{number}. {move} to (3, 12)" for number, move in enumerate(moves, 1)),
    ):
        assert score(made(name), f"I found it.\n{written}\nThat is all.") == 1


@pytest.mark.parametrize("name", ["walls", "hex", "foods"])
@pytest.mark.parametrize("joint", [" and ", ", then "])
def test_letters_of_a_joining_word_are_no_moves_of_a_route_in_lower_case(name, joint):
    assert score(made(name), f"Go {joint.join(moves_of(made(name))).lower()}.") == 1


def test_route_that_is_right_but_not_the_stored_one_scores_one():
    first, *rest = moves_of(made("walls"))
    back = "RDLU"["RDLU".index(first) ^ 2]
    assert score(made("walls"), "".join([first, back, first, *rest])) == 1


@pytest.mark.parametrize("name", ROUTES)
def test_only_the_last_answer_counts(name):
    moves = moves_of(made(name))
    right, wrong = " ".join(moves), " ".join(moves[:-1])
    assert score(made(name), f"<answer>{right}</answer> <answer>{wrong}</answer>") < 1
    assert score(made(name), f"{right} <answer></answer>") == 0
    assert score(made(name), f"Either {right}. Or {wrong}.") < 1


@pytest.mark.parametrize("name", ROUTES)
def test_credit_grows_along_the_route_and_only_a_right_one_has_it_all(name):
    record, moves = made(name), moves_of(made(name))
    credits = [score(record, " ".join(moves[:count])) for count in range(len(moves) + 1)]
    assert (credits[0], credits[-1]) == (0, 1)
    assert 0.5 < credits[-2] < 1
    assert record["kind"] == "snake" or credits == sorted(credits)
    assert 0 < score(record, " ".join(moves + moves[-1:] * 20)) < 1


@pytest.mark.parametrize("name", ["crossword", "chinese"])
@pytest.mark.parametrize(
    "form",
    [
        "{n} {way}: {word}",
        "- **{n} {Way}** ({clue}): {answer}",
        "{n}{W}. {answer} (it fits)",
        "{n}-{Way} - {clue} - {word}",
        "| {n} {way} | {word} |",
        "So {n} {way} is {word}.",
        "'{n} {way}': '{answer}',",
        "{Way}:\n{n}. {word}",
        '"{way}": {{"{n}": "{word}"}}',
        "{n} {way}：{word}",
        '"{way} {n}": "{word}",',
    ],
)
def test_entries_are_found_however_they_are_written(name, form):
    drafts = lines("{n} {way}: perhaps X?", made(name))
    closing = "Note that 1 across crosses 2 down."
    assert score(made(name), f"{drafts}\n\n{lines(form, made(name))}\n\n{closing}") == 1


def test_json_in_a_code_block_may_escape_its_letters():
    entries = {f"{n} {way}": each["word"] for n, way, each in entries_of(made("chinese"))}
    assert score(made("chinese"), f"<answer>\n```json\n{json.dumps(entries)}\n```\n</answer>") == 1


def test_word_is_found_as_people_spell_it_though_the_grid_has_more_letters():
    words = {"œuf": "Poule", "forêt": "Bois"}
    record = puzzlemill.make("crossword", 1, words=words, fold_accents=True, require_all=True)
    assert "OEUF" in lines("{word}", record)
    assert score(record, lines("{n} {way}: {answer}", record)) == 1


def test_crossword_has_credit_for_each_entry_and_a_later_word_replaces_an_earlier():
    record = made("crossword")
    number, way, first = entries_of(record)[0]
    wrong = f"\n{number} {way}: {'X' * len(first['cells'])}"
    assert score(record, lines("{n} {way}: {word}", record) + wrong) == 0.75
    assert score(record, json.dumps({f"{number} {way}": first["word"]})) == 0.25


FRAGMENTS = [
    "<answer>",
    "</answer>",
    "R",
    " ",
    "OUT1",
    "1",
    " across",
    ":",
    "{",
    '"',
    "\ud800",
    "\n",
]


@given(st.sampled_from(list(DESIGNS)), st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3)))
def test_any_text_has_a_score(name, pieces):
    assert 0 <= score(made(name), "".join(pieces)) <= 1


@pytest.mark.parametrize("name", ["walls", "circle", "foods", "crossword"])
@pytest.mark.parametrize(
    "piece", ["<answer>", "R", "R ", "9", "[", "\u0301", "1 across (", "1A ", "OUT", "\n", "ﷺ"]
)
def test_reply_that_repeats_itself_for_megabytes_is_scored(name, piece):
    assert score(made(name), piece * (1_000_000 // len(piece)) + "x") < 1


def test_missing_reply_scores_nothing_but_a_damaged_record_is_an_error():
    record = made("walls")
    assert score(record, None) == 0
    with pytest.raises(InputError, match="damaged"):
        score({**record, "solution": {**record["solution"], "length": 1}}, "R")
