import csv
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from puzzlemill import Bank, InputError
from puzzlemill.export.book.trim import Trim
from tests.export.proofs import INCH, Proof, assert_black_ink, assert_fit_to_print
from tests.export.samples import TRICKY
from tests.support.banks import CROSSWORDS, MAZES, damage, fill

pytestmark = pytest.mark.xdist_group("books")

AMERICAN = Path(__file__).parents[2] / "examples" / "patterns" / "american15.txt"
BOOK = {
    "title": '#import "x" & $more$',
    "author": "The Puzzlemill authors",
    "year": 2031,
    "chapter": [
        {"title": "Flat", "where": "surface=plane", "kind": "maze", "order": "-length", "count": 3},
        {"title": "The rest", "kind": "maze", "per_page": 4, "introduction": "One.\nAnd *two*."},
        {"title": "Words", "bank": "words"},
        {"kind": "snake", "per_page": 2},
    ],
}


def made(bank, folder, **keys):
    result = bank.book({"title": "Test", "chapter": [{}]} | keys, folder / "book.pdf")
    with Path(result["ids_file"]).open() as file:
        listed = [
            SimpleNamespace(
                **{key: value if key == "id" else int(value) for key, value in row.items()}
            )
            for row in csv.DictReader(file)
        ]
    return SimpleNamespace(**result, listed=listed, proof=Proof(folder / "book.pdf"))


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    db = tmp_path_factory.mktemp("shelf") / "bank.db"
    with Bank(db) as bank, Bank(db, "words") as words:
        fill(
            bank,
            {**MAZES, "count": 5, "seed": 1},
            {**MAZES, "count": 1, "seed": 1, "rows": 60, "cols": 45},
            {**MAZES, "count": 1, "seed": 1, "surface": "klein"},
            {**MAZES, "count": 1, "seed": 1, "generator": "obstacles", "surface": "mobius"},
            {"kind": "snake", "count": 1, "seed": 1, "surface": "torus", "rows": 5, "cols": 5},
            {"kind": "snake", "count": 1, "seed": 1, "generator": "marathon", "foods": 12},
        )
        fill(words, {**CROSSWORDS, "count": 1, "seed": 1, "words": TRICKY, "surface": "mobius"})
        dense = {"generator": "dense", "pattern": str(AMERICAN), "words": "general"}
        words.generate("crossword", 1, seed=1, workers=1, **dense)
        yield SimpleNamespace(bank=bank, words=words)


@pytest.fixture(scope="module")
def book(shelf, tmp_path_factory):
    return made(shelf.bank, tmp_path_factory.mktemp("book"), **BOOK)


def test_book_keeps_to_the_printers_limits_in_black_ink(book):
    assert_fit_to_print(book.proof)
    assert_black_ink(book.proof)
    assert {(page.width, page.height) for page in book.proof.pages} == {(6 * INCH, 9 * INCH)}
    assert book.pages == len(book.proof.pages) >= 24
    assert book.pages % 2 == 0


def test_margins_are_mirrored_and_hold_all_the_ink(book):
    boxes = {number: box for number, box in enumerate(book.proof.inked_boxes(), 1) if box}
    for number, (left, top, right, bottom) in boxes.items():
        inside, outside = (left, 6 * INCH - right)[:: 1 if number % 2 else -1]
        assert inside >= 0.65 * INCH - 2
        assert min(outside, top) >= 0.6 * INCH - 3
        assert 9 * INCH - bottom >= 0.4 * INCH
    assert {boxes[each.page][0] for each in book.listed if each.page % 2} <= {46, 47}


@pytest.mark.parametrize(
    ("pages", "least"), [(24, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (828, 0.875)]
)
def test_gutter_suits_the_page_count(pages, least):
    trim = Trim.parse("6 x 9")
    left, right = trim.corner(3, pages)[0], trim.width - trim.corner(4, pages)[0] - trim.area.width
    assert left == pytest.approx(right)
    assert left >= least * INCH
    assert trim.corner(4, pages)[0] >= 0.25 * INCH


def test_front_matter_names_the_book_and_each_chapters_page(book):
    proof = book.proof
    assert proof.has(BOOK["title"], 1)
    assert proof.has("© 2031 The Puzzlemill authors", 2)
    for title in ("Flat", "The rest", "Words", "Chapter 4", "Answers"):
        [line] = [
            each for each in proof.pages[2].lines() if each.startswith(title.replace(" ", ""))
        ]
        page = int(line.removeprefix(title.replace(" ", "")))
        assert page % 2 == 1
        assert proof.pages[page - 1].lines()[-1] == title.replace(" ", "")


def test_puzzles_are_numbered_once_in_order_and_name_their_answers_page(book, shelf):
    assert [each.number for each in book.listed] == list(range(1, 13))
    assert {each.id for each in book.listed} == {r["id"] for r in (*shelf.bank, *shelf.words)}
    longest = shelf.bank.puzzles("maze", where="surface=plane", order="-length", limit=3)
    assert [each.id for each in book.listed[:3]] == [record["id"] for record in longest]
    assert not re.search("[mcs][0-9a-f]{20}", book.proof.text)
    for each in book.listed:
        heading = rf"{each.number}(\w+·[a-z]+)?Answeronpage{each.answer_page}"
        assert re.search(heading, " ".join(book.proof.pages[each.page - 1].lines()))
        assert str(each.number) in numbers_on(book, each.answer_page)


def numbers_on(book, page):
    large = [char for char in book.proof.pages[page - 1].chars if round(char["size"]) == 13]
    text = "".join(
        " " * (abs(char["x0"] - before["x1"]) > 1) + char["text"]
        for before, char in zip([large[0], *large], large, strict=False)
    )
    return text.split()


def test_chapter_opens_with_its_own_introduction_rules_example_and_seams(book):
    def opening(chapter):
        ended = max((each.page for each in book.listed if each.chapter < chapter), default=4)
        first = min(each.page for each in book.listed if each.chapter == chapter)
        return " ".join(" ".join(book.proof.texts[ended : first - 1]).split())

    assert "without crossing a wall" in opening(1)
    assert "A solved example" in opening(1)
    assert not re.search("Joined edges|dark square|snake|Möbius", opening(1))
    assert all(each in opening(2) for each in ("And *two*.", "dark square", "Joined edges"))
    assert all(f"On a {each}, the left" in opening(2) for each in ("Klein bottle", "Möbius strip"))


def test_clues_that_run_on_face_their_grid_under_their_heading(book, shelf):
    [record] = shelf.words.puzzles(where="generator=dense")
    [page] = [each.page for each in book.listed if each.id == record["id"]]
    assert page % 2 == 0
    assert book.proof.has("(continued)", page + 1)
    for placement in record["puzzle"]["placements"]:
        assert any(book.proof.has(placement["clue"], each) for each in (page, page + 1))


@pytest.mark.parametrize("trim", ["a4", "8.5x11"])
def test_large_page_has_a_wide_grid_and_all_its_clues_in_columns(shelf, tmp_path, trim):
    book = made(shelf.words, tmp_path, trim=trim, chapter=[{"where": "generator=dense"}])
    number = book.listed[0].page
    page = book.proof.pages[number - 1]
    blocks = [path for path in page.paths if path["fill"]]
    assert max(each["x1"] for each in blocks) - min(each["x0"] for each in blocks) > 5.6 * INCH
    assert not re.search(r"\(\d+\)", book.proof.texts[number - 1])
    [record] = shelf.words.puzzles(where="generator=dense")
    assert all(book.proof.has(each["clue"], number) for each in record["puzzle"]["placements"])


def test_colour_ink_has_colour_and_the_same_limits(shelf, tmp_path):
    book = made(shelf.bank, tmp_path, ink="Color", chapter=[{"count": 1}])
    assert any(len(set(colour)) > 1 for colour in book.proof.levels())
    assert_fit_to_print(book.proof)
    assert book.pages == 24
    assert "pages for notes" in book.warnings[0]


def test_retired_damaged_and_repeated_puzzles_are_left_out_and_corrections_shown(bank, tmp_path):
    job = {**MAZES, "count": 4, "seed": 1}
    fill(bank, job, {**CROSSWORDS, "count": 1, "seed": 1})
    ids = [record["id"] for record in bank]
    with Bank(bank._store.settings.db, "copy") as copy:
        fill(copy, job | {"count": 5})
        fifth = list(copy)[4]["id"]
    bank.retire(ids[0])
    bank.correct(dict.fromkeys(CROSSWORDS["words"], "A better clue"))
    damage(bank, 2)
    book = made(bank, tmp_path, chapter=[{}, {"bank": "copy", "where": "position>2"}])
    assert [each.id for each in book.listed] == [*ids[2:], fifth]
    assert book.proof.has("A better clue")
    assert ids[1] in book.warnings[0]


@pytest.mark.parametrize("surface", ["plane", "torus"])
def test_puzzle_that_is_too_large_is_refused_with_a_size_that_fits(bank, tmp_path, surface):
    fill(bank, {**MAZES, "count": 1, "seed": 1, "rows": 100, "cols": 100, "surface": surface})
    with pytest.raises(InputError, match=f"{next(iter(bank))['id']} is 100 by 100") as refusal:
        made(bank, tmp_path)
    assert not list(tmp_path.glob("book*"))
    side = int(re.search(r"fits is (\d+) by \1", str(refusal.value))[1])
    fill(bank, {**MAZES, "count": 1, "seed": 1, "rows": side, "cols": side, "surface": surface})
    assert made(bank, tmp_path, chapter=[{"where": f"rows={side}"}]).puzzles == 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"titel": "x"}, "no key 'titel'. Did you mean 'title'"),
        ({"trim": "huge"}, "trim cannot be 'huge'"),
        ({"trim": "2x3"}, "trim must be from 4x6"),
        ({"ink": "red"}, "ink: should be 'black' or 'colour'"),
        ({"lang": "tlh"}, "lang: should be"),
        ({"chapter": []}, "chapter: "),
        ({"chapter": {"title": "x"}}, r"write \[\[chapter\]\]"),
        ({"chapter": [{}, {"cuont": 1}]}, "chapter 2: There is no key 'cuont'"),
        ({"chapter": [{"trim": "a4"}]}, "chapter 1: trim is a key of the whole book"),
        ({"chapter": [{"per_page": 5}]}, "chapter 1: per_page: should be"),
        ({"chapter": [{"where": "lenght>3"}]}, "chapter 1: where: .*'lenght'"),
        ({"chapter": [{"order": "lenght"}]}, "chapter 1: order: .*'lenght'"),
        ({"chapter": [{"bank": "none"}]}, "chapter 1: .*bank 'none'"),
        ({"chapter": [{"count": 99}]}, "chapter 1: count is 99, but .* has 10 puzzles"),
        ({"chapter": [{}, {}]}, "chapter 2: .* has 0 puzzles"),
    ],
)
def test_mistake_names_its_key(shelf, tmp_path, keys, message):
    with pytest.raises(InputError, match=message):
        made(shelf.bank, tmp_path, **keys)


def test_command_reads_a_file_as_windows_saves_it_and_ends_with_the_page_count(cli):
    with Bank(cli.folder / "puzzlemill.db") as bank:
        fill(bank, {**MAZES, "count": 2, "seed": 1})
    (cli.folder / "book.toml").write_text('title = "Été"\r\n[[chapter]]\r\n', "utf-8-sig")
    assert cli("book", "book.toml", "--out", "a.pdf").stdout.endswith("2 puzzles on 24 pages.\n")
    assert Proof(cli.folder / "a.pdf").has("Été", 1)
    assert (cli.folder / "a-ids.csv").exists()
    assert "book file itself" in cli("book", "book.toml", "--out", "book.toml", status=2).stderr


@pytest.mark.parametrize("lang", ["es", "fr", "de", "zh"])
def test_no_english_is_left_in_another_language(shelf, tmp_path, lang, chinese_font):
    chapters = [{"where": "surface=klein,mobius,torus", "per_page": 2}]
    book = made(shelf.bank, tmp_path, title="1", lang=lang, chapter=chapters)
    shelf.bank.export(tmp_path / "sheets.pdf", "worksheet", lang=lang, where="surface=torus,klein")
    text = book.proof.text + Proof(tmp_path / "sheets.pdf").text
    text += Proof(tmp_path / "sheets-key.pdf").text
    english = "the|and|of|to|answers?|moves?|maze|snake|puzzles?|chapter|contents|easy|notes|rights"
    assert not re.findall(rf"(?i)\b(?:{english})\b", text)
    assert book.puzzles == 3


@pytest.mark.parametrize("rows", [250, 3])
def test_size_advised_for_a_far_larger_maze_is_close_to_the_limit(tmp_path, rows):
    book, out = {"title": "Test", "chapter": [{}]}, tmp_path / "book.pdf"
    with Bank(tmp_path / "bank.db", "large") as large, Bank(tmp_path / "bank.db") as advised:
        fill(large, MAZES | {"rows": rows, "cols": 250, "count": 1, "seed": 1})
        with pytest.raises(InputError, match="too large") as refusal:
            large.book(book, out)
        rows, cols = map(int, re.search(r"fits is (\d+) by (\d+)", str(refusal.value)).groups())
        assert cols >= 55
        fill(advised, MAZES | {"rows": rows, "cols": cols, "count": 1, "seed": 1})
        assert advised.book(book, out)["puzzles"] == 1
