"""The page's download dialog, in Chromium."""

import csv
import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from puzzlemill.export.formats import FORMATS
from tests.support.banks import CROSSWORDS, MAZES, fill
from tests.support.studio import WORK_MS, audit, bank_of, box, button, pick, visit

pytestmark = pytest.mark.xdist_group("downloading")

ONLY_NEW, PART = "Only what is new since the last download", "Puzzles in each part"


@pytest.fixture(scope="module")
def mixed(site):
    """Mazes 1 to 6, of which 2 is retired, and the crosswords 7 and 8."""
    with bank_of(site, "mixed") as bank:
        fill(bank, MAZES | {"count": 6, "seed": 1}, CROSSWORDS | {"count": 2, "seed": 1})
        bank.retire(where="position=2")
        yield bank


def open_dialog(page, site, bank, format, **listing):
    visit(page, site, "browse", bank=bank, **listing)
    button(page, "Download all…").click()
    pick(page, format)


def downloaded(page, count):
    """The name and the bytes of the file, once the page says that it holds what was promised."""
    puzzles = f"{count} puzzle{'s' * (count != 1)}"
    with page.expect_download(timeout=WORK_MS) as download:
        button(page, f"Download {puzzles}").click(timeout=WORK_MS)
    name = download.value.suggested_filename
    expect(page.get_by_role("dialog")).to_contain_text(f"Downloaded {puzzles} as {name}.")
    return name, download.value.path().read_bytes()


def positions_in(table):
    return [int(row["position"]) for row in csv.DictReader(io.StringIO(table.decode("utf-8-sig")))]


def expect_part(page, name, positions):
    found, table = downloaded(page, len(positions))
    assert (found, positions_in(table)) == (name, list(positions))


def zipped(content):
    return zipfile.ZipFile(io.BytesIO(content))


def test_280_in_parts_of_100_and_then_40_more_gives_each_puzzle_once(page, site):
    with bank_of(site, "term") as bank:
        fill(bank, MAZES | {"count": 280, "seed": 1})
        open_dialog(page, site, "term", "Spreadsheet")
        box(page, PART).fill("100")
        expect_part(page, "term-1-100.csv", range(1, 101))
        expect_part(page, "term-101-200.csv", range(101, 201))
        open_dialog(page, site, "term", "Spreadsheet")
        expect(box(page, ONLY_NEW)).to_be_checked()
        expect_part(page, "term-201-280.csv", range(201, 281))
        expect(page.get_by_text("Nothing is new since the last download.")).to_be_visible()
        audit(page)

        fill(bank, MAZES | {"count": 40, "seed": 2})
        button(page, "Look again").click()
        expect_part(page, "term-281-320.csv", range(281, 321))
        button(page, "Choose those puzzles again").click()
        expect_part(page, "term-281-320.csv", range(281, 321))

        box(page, ONLY_NEW).uncheck()
        expect_part(page, "term-1-100.csv", range(1, 101))
        open_dialog(page, site, "term", "Spreadsheet")
        expect(page.get_by_text("Nothing is new since the last download.")).to_be_visible()


def test_place_belongs_to_one_format_one_filter_and_one_bank(page, site):
    def expect_no_place(count):
        box(page, ONLY_NEW).check()
        expect(box(page, ONLY_NEW)).to_have_accessible_description(re.compile("made no download"))
        expect(button(page, f"Download {count} puzzles")).to_be_visible()

    with bank_of(site, "again") as bank:
        fill(bank, MAZES | {"count": 5, "seed": 1})
        open_dialog(page, site, "again", "Spreadsheet")
        expect_part(page, "again.csv", range(1, 6))
        box(page, ONLY_NEW).check()
        expect(button(page, "Look again")).to_be_visible()
        pick(page, "Records")
        expect_no_place(5)
        open_dialog(page, site, "again", "Spreadsheet", where="position!=1")
        expect_no_place(4)

        bank.delete_bank()
        fill(bank, MAZES | {"count": 7, "seed": 1})
        open_dialog(page, site, "again", "Spreadsheet")
        expect_no_place(7)


def test_place_does_not_move_when_a_download_fails(page, site, mixed):
    open_dialog(page, site, "mixed", "Spreadsheet")
    box(page, PART).fill("3")
    page.route("**/export", lambda route: route.abort(), times=1)
    button(page, "Download 3 puzzles").click()
    expect(page.get_by_role("dialog")).to_contain_text("cannot be reached")
    open_dialog(page, site, "mixed", "Spreadsheet")
    box(page, ONLY_NEW).check()
    expect_part(page, "mixed.csv", [1, 3, 4, 5, 6, 7, 8])


def test_parts_in_an_order_go_on_over_a_reload_and_leave_later_puzzles_new(page, site):
    with bank_of(site, "ordered") as bank:
        fill(bank, MAZES | {"count": 7, "seed": 1})
        order = [row["position"] for row in bank.summaries(order="-length")]
        open_dialog(page, site, "ordered", "Spreadsheet", order="-length")
        box(page, PART).fill("4")
        expect_part(page, "ordered-by-length-falling-1-4.csv", order[:4])
        fill(bank, {"kind": "maze", "count": 1, "seed": 1})
        open_dialog(page, site, "ordered", "Spreadsheet", order="-length")
        expect_part(page, "ordered-by-length-falling-5-7.csv", order[4:])
        expect_part(page, "ordered-after-7-by-length-falling-1-1.csv", [8])


def test_count_allows_for_retired_and_skipped_puzzles_which_are_named(page, site, mixed):
    open_dialog(page, site, "mixed", "ipuz")
    expect(page.locator(".export .notice.warning")).to_have_text(
        ["1 left out. Retired.Number 2", re.compile(r"^5 left out\. .*maze.*Numbers 1, 3–6$")]
    )
    audit(page)
    assert len(zipped(downloaded(page, 2)[1]).namelist()) == 2
    pick(page, "Moodle")
    expect(button(page, "Download 7 puzzles")).to_be_visible()
    box(page, "Question").select_option("Entries")
    expect(button(page, "Download 2 puzzles")).to_be_visible()
    pick(page, "Records")
    lines = zipped(downloaded(page, 8)[1]).read("bank.jsonl").splitlines()
    assert list(map(json.loads, lines)) == list(mixed.puzzles())


def test_part_that_is_wholly_skipped_leads_on(page, site, mixed):
    open_dialog(page, site, "mixed", "ipuz")
    box(page, PART).fill("3")
    expect(page.get_by_role("dialog")).to_contain_text("numbers 1 to 4. 4 more follow.")
    button(page, "Go on to the next part").click()
    name, content = downloaded(page, 1)
    assert name == "mixed-ipuz-5-7.zip"
    assert zipped(content).namelist() == [f"{mixed.summaries()[6]['id']}.ipuz"]


def test_refusals_go_by_the_labels_of_the_dialog(page, site, mixed):
    open_dialog(page, site, "mixed", "Moodle")
    box(page, PART).fill("lots")
    expect(page.locator(".error:visible")).to_contain_text(f"“{PART}” should be a whole number")
    box(page, PART).fill("")
    page.get_by_text("More options").click()
    box(page, "Largest file (kB)").fill("1")
    expect(page.locator(".error:visible")).to_contain_text("“Largest file (kB)” should be")


def test_ticked_puzzles_make_worksheets_and_a_book(page, site, mixed):
    visit(page, site, "browse", bank="mixed", order="-position")
    for name in ("Maze 1", "Maze 2", "Maze 5", "Crossword 8"):
        box(page, f"Tick {name}").check()
    button(page, "Download…").click()
    pick(page, "Worksheets")
    box(page, "Title").fill("Week 1 & 2")
    box(page, "Instructions").fill("Use a pencil.")
    box(page, "Paper").select_option("Letter")
    sheets = PdfReader(zipped(downloaded(page, 3)[1]).open("worksheet.pdf")).pages
    assert [sheet.mediabox.width for sheet in sheets] == [612] * 3
    assert re.search("Week 1 & 2.*Use a pencil.", sheets[0].extract_text(), re.DOTALL)

    pick(page, "Book")
    box(page, "Chapters").select_option("By kind")
    page.get_by_text("More options").click()
    box(page, "Year").fill("12")
    expect(box(page, "Year")).to_have_accessible_description(re.compile("1,?000"))
    audit(page)
    box(page, "Year").fill("")
    name, content = downloaded(page, 3)
    ids = csv.DictReader(io.StringIO(zipped(content).read("book-ids.csv").decode()))
    rows = mixed.summaries()
    assert [(row["id"], row["chapter"]) for row in ids] == [
        (rows[index]["id"], chapter) for index, chapter in [(7, "1"), (4, "2"), (0, "2")]
    ]
    assert name == "mixed-book.zip"
    assert PdfReader(zipped(content).open("book.pdf")).metadata.title == "Week 1 & 2"


def test_every_declared_format_is_offered_with_its_options_and_downloads(page, site, mixed):
    declared = {each["name"]: each for each in site.get("/formats")["formats"]}
    assert declared.keys() == FORMATS.keys()
    visit(page, site, "browse", bank="mixed", where="position=1,7")
    button(page, "Download all…").click()
    for name, format in declared.items():
        with page.expect_response(
            lambda answer, name=name: (
                answer.url.endswith("/plan") and answer.request.post_data_json["format"] == name
            )
        ) as planned:
            pick(page, format["title"])
        for schema in format["options"].values():
            expect(box(page.get_by_role("dialog"), schema["title"])).to_be_attached()
        file, content = downloaded(page, planned.value.json()["count"])
        assert name in file
        assert content


def test_one_puzzle_downloads_with_the_clues_of_another_list(page, site, mixed):
    site.http.post("/word-lists", content="word,clue\nparrot,Polly\nrabbit,Bunny\n")
    crossword = mixed.summaries()[6]
    visit(page, site, "puzzle", id=crossword["id"], bank="mixed")
    button(page, "Download…").click()
    pick(page, "SVG")
    box(page, "Language").select_option("Français")
    page.get_by_text("More options").click()
    box(page, "Clues from").scroll_into_view_if_needed()
    stored = site.get("/word-lists")["word_lists"]
    box(page, "Clues from").select_option(next(it["hash"] for it in stored if it["words"] == 2))
    name, content = downloaded(page, 1)
    assert name == "mixed-svg-7.zip"
    picture = zipped(content).read(f"{crossword['id']}.svg").decode()
    assert "Polly" in picture
    assert "Horizontal" in picture
