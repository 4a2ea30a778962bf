import re

import pytest

from puzzlemill import InputError
from tests.export.proofs import Proof, assert_black_ink, assert_fit_to_print
from tests.support.banks import CROSSWORDS, fill

pytestmark = pytest.mark.xdist_group("exports")

SPANISH = {"árbol": "Tiene hojas", "fin de semana": "Dos días", "lámpara": "Da luz"}
HEBREW = {"עיפרון": "כלי כתיבה מסוג HB", "בן שישים": "זקן", "שיר": "מנגינה"}


def sheets(bank, folder, **flags):
    report = bank.export(folder / "class.pdf", "worksheet", **flags)
    return Proof(folder / "class.pdf"), Proof(folder / "class-key.pdf"), report


def crossword(bank, words, **params):
    job = {**CROSSWORDS, "count": 1, "seed": 1, "words": words, "require_all": True, "effort": 10}
    assert fill(bank, job | {"rows": 13, "cols": 13} | params)[0].stored == 1


def test_each_puzzle_has_one_numbered_page_with_no_id_or_band(mixed, records, tmp_path):
    told = {"title": "Week <3>", "instructions": "Use a pencil.\nWork alone."}
    pages, key, _ = sheets(mixed, tmp_path, ink="black", **told)
    assert len(pages.texts) == len(records)
    for number, page in enumerate(pages.pages, 1):
        assert page.lines()[0] == str(number)
        assert all(pages.has(each, number) for each in ("Name:", "Date:", *told.values()))
    assert not re.search("[mcs][0-9a-f]{20}|easy|medium|hard|expert", pages.text + key.text)
    titles = [f"{n}{record['kind'].title()}" for n, record in enumerate(records.values(), 1)]
    assert all(
        any(title in line for page in key.pages for line in page.lines()) for title in titles
    )
    for proof in (pages, key):
        assert_fit_to_print(proof)
        assert_black_ink(proof)
        for left, top, right, bottom in proof.inked_boxes():
            assert min(left, top, 595 - right, 842 - bottom) >= 25


def test_snake_states_its_goal_and_has_a_box_for_each_move(mixed, tmp_path):
    [record] = mixed.puzzles(where="generator=riddle")
    moves = record["solution"]["moves"]
    pages, key, _ = sheets(mixed, tmp_path, where="generator=riddle")
    assert pages.has(
        f"Eat the {len(record['puzzle']['foods'])} foods in order, in {len(moves)} moves."
    )
    boxes = [
        each for each in pages.pages[0].paths if round(each["width"]) == round(each["height"]) == 17
    ]
    assert len(boxes) == len(moves)
    assert key.has(moves)
    assert not pages.has(moves)


def test_maze_key_has_no_string_of_moves(mixed, tmp_path):
    _, key, _ = sheets(mixed, tmp_path, kind="maze")
    assert not re.search("[RDLU]{3}", key.text)


def test_words_are_spelt_as_the_teacher_did_and_dropped_accents_are_announced(bank, tmp_path):
    crossword(bank, SPANISH, fold_accents=True, language="es")
    crossword(bank, SPANISH)
    pages, key, _ = sheets(bank, tmp_path, word_bank=True)
    assert all(word in text for word in SPANISH for text in (pages.texts[0], key.text))
    assert [pages.has("Leave out accents", page) for page in (1, 2)] == [True, False]
    assert "árbol" not in sheets(bank, tmp_path)[0].text


def test_lengths_can_be_switched_off_and_are_off_in_chinese(bank, tmp_path, chinese_font):
    crossword(bank, SPANISH)
    crossword(bank, {"一心一意": "形容专注", "三心二意": "形容犹豫"})

    def with_lengths(**flags):
        pages = sheets(bank, tmp_path, **flags)[0]
        stated = [bool(re.search(r"\(\d", text)) for text in pages.texts]
        assert stated == [pages.has("figures in brackets", page) for page in (1, 2)]
        return stated

    assert with_lengths() == [True, False]
    assert with_lengths(lengths=False) == [False, False]
    assert with_lengths(lengths=True) == [True, True]


def test_hebrew_clue_ends_with_its_length_whose_parts_run_from_the_right(bank, tmp_path):
    crossword(bank, HEBREW)
    seen = " ".join(sheets(bank, tmp_path)[0].pages[0].lines())
    assert re.search(r"[()]6[()]HB" + "גוסמ", seen)
    assert re.search(r"[()]5,2[()]" + "ןקז", seen)


def test_puzzle_that_needs_a_second_page_is_skipped(bank, tmp_path):
    crossword(
        bank, {f"ab{a}{b}": "lengthy " * 120 for a in "cdef" for b in "abcd"}, rows=None, cols=None
    )
    crossword(bank, SPANISH)
    pages, _, report = sheets(bank, tmp_path)
    assert (report.exported, len(pages.texts)) == (1, 1)
    assert "does not fit on one page" in next(iter(report.skipped))


def test_failure_leaves_neither_file(bank, tmp_path):
    crossword(bank, {"cat": "\U0010fffd", "tack": "Pin"})
    with pytest.raises(InputError, match="No font here"):
        sheets(bank, tmp_path)
    assert not list(tmp_path.glob("class*"))
