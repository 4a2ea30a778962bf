"""Filtering, ticking and editing a bank in the page, in Chromium."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from puzzlemill.core.record import DIFFICULTIES
from tests.support.banks import CROSSWORDS, MAZES, PETS, fill
from tests.support.studio import (
    ODD_BANK,
    audit,
    bank_of,
    box,
    button,
    expect_thumbnails,
    link,
    made_by,
    pick,
    query_of,
    visit,
)

pytestmark = pytest.mark.xdist_group("curating")


@pytest.fixture(scope="module")
def shelf(site):
    """A bank with several pages, kinds, surfaces and difficulties."""
    with bank_of(site, ODD_BANK) as bank:
        mazes = {"kind": "maze", "rows": 12, "cols": 12, "seed": 1}
        jobs = [mazes | {"count": 70}, mazes | {"count": 10, "surface": "torus"}]
        fill(bank, *jobs, CROSSWORDS | {"count": 1, "seed": 1})
        yield bank


def title(page):
    return page.get_by_role("heading", level=1)


def add_filter(page, field, test, value):
    expect(page.locator("details")).not_to_have_attribute("open", "")
    page.get_by_text("More filters").click()
    box(page, "Field").select_option(label=field)
    box(page, "Test").select_option(label=test)
    if isinstance(value, list):
        for each in value:
            page.get_by_role("checkbox", name=each, exact=True).check()
    else:
        box(page, "Value").fill(value)
    button(page, "Add the filter").click()


def retired_in(bank):
    return [row["position"] for row in bank.summaries(where="retired=true")]


def test_filter_order_and_page_are_shown_and_kept_in_the_address(page, site, shelf):
    visit(page, site, "browse", bank=ODD_BANK)
    expect(title(page)).to_have_text(ODD_BANK)
    pick(page, "Maze")
    expect(page.locator("#results")).to_have_text("80 matching puzzles")
    expect(page.get_by_role("radio", name="Maze")).to_be_focused()
    add_filter(page, "Turns", "is at least", "12")
    add_filter(page, "Surface", "is not", ["Torus", "Klein bottle"])
    expect(button(page, "Remove: Surface is not Klein bottle or Torus")).to_be_visible()
    box(page, "Order by").select_option(label="Length")
    expect(page.locator(".thumbnails li").first).to_contain_text("Length: ")
    box(page, "Direction").select_option("Falling")
    where = ["kind=maze", "surface!=klein,torus", "turns>=12"]
    rows = shelf.summaries(where=where, order="-length")
    assert 48 < len(rows) < 70
    expect_thumbnails(page, rows[:24])
    counts = Counter(row["difficulty"] for row in rows)
    expect(page.get_by_role("cell")).to_have_text([str(counts[each]) for each in DIFFICULTIES])

    for turn, first in [("Last", 48), ("First", 0), ("Next", 24)]:
        button(page, turn).click()
        expect_thumbnails(page, rows[first : first + 24])
    assert query_of(page) == {
        "bank": [ODD_BANK],
        "where": where,
        "order": ["-length"],
        "page": ["2"],
    }
    page.reload()
    expect_thumbnails(page, rows[24:48])
    expect(page.locator("#results + p")).to_have_text("Page 2 of 3")
    expect(page.locator("#results")).to_have_text(f"{len(rows)} matching puzzles")
    box(page, "Go to number").fill(str(rows[-1]["position"]))
    page.keyboard.press("Enter")
    expect(page.locator(".thumbnails a").last).to_be_focused()
    expect(button(page, "Next")).to_be_disabled()
    button(page, "Remove: Turns is at least 12").click()
    expect(page.locator("#results")).to_have_text("70 matching puzzles")


def test_every_field_is_offered_and_a_bad_value_is_refused_beside_its_box(page, site, shelf):
    visit(page, site, "browse", bank=ODD_BANK, where=["length>=9000"])
    expect(page.get_by_text("No puzzle in this bank fits the filters.")).to_be_visible()
    rows = shelf.summaries()
    names = {name for row in rows for name in row | row["measures"]} - {"measures"}
    for label in ("Field", "Order by"):
        offered = box(page, label).evaluate("menu => [...menu.options].map((it) => it.value)")
        assert set(offered) == names
    add_filter(page, "Number", "is", "high")
    expect(box(page, "Value")).to_have_accessible_description(re.compile("“Number”: 'high' is not"))
    audit(page)

    visit(page, site, "browse", bank=ODD_BANK, where=["lenght>3"])
    expect(page.locator("main")).to_contain_text("Did you mean length?")
    audit(page)


def test_link_of_the_first_release_still_opens_its_puzzles(page, site, shelf):
    easy = shelf.summaries(kind="maze", difficulty="easy")
    after = easy[24]["position"] - 1
    visit(page, site, "browse", bank=ODD_BANK, kind="maze", difficulty="easy", after=after)
    expect_thumbnails(page, easy[24:48])
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()


def test_steps_follow_the_order_and_both_ways_back_lead_to_the_last_puzzle(page, site, shelf):
    listing = {"where": ["surface=plane", "kind=maze"], "order": "-score"}
    rows = shelf.summaries(**listing)
    visit(page, site, "browse", bank=ODD_BANK, **listing)
    thumbnails = page.locator(".thumbnails a")
    thumbnails.nth(23).click()
    expect(page.locator(".neighbours")).to_contain_text("24 of 70 matching")
    page.go_back()
    expect(thumbnails.nth(23)).to_be_focused()
    expect(thumbnails.nth(23)).to_be_in_viewport()

    thumbnails.nth(23).click()
    box(page, "Show the solution").check()
    link(page, "Next").click()
    expect(title(page)).to_have_text(f"Maze {rows[24]['position']}")
    expect(box(page, "Show the solution")).to_be_checked()
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text(f"Maze {rows[25]['position']}")
    page.go_back()
    expect_thumbnails(page, rows[24:48])
    expect(thumbnails.nth(1)).to_be_focused()

    thumbnails.nth(0).click()
    link(page, "Previous").click()
    expect(title(page)).to_have_text(f"Maze {rows[23]['position']}")
    page.reload()
    link(page, f"Back to {ODD_BANK}").click()
    expect_thumbnails(page, rows[:24])
    expect(thumbnails.nth(23)).to_be_focused()
    expect(thumbnails.nth(23)).to_be_in_viewport()


def test_ticks_outlast_pages_and_a_reload_and_retired_puzzles_are_brought_back(page, site):
    with bank_of(site, "ticks") as bank:
        fill(bank, MAZES | {"count": 30, "seed": 1})
        visit(page, site, "browse", bank="ticks")
        box(page, "Tick Maze 2").check()
        box(page, "Tick Maze 4").click(modifiers=["Shift"])
        button(page, "Next").click()
        box(page, "Tick Maze 27").check()
        page.reload()
        expect(page.locator(".ticked")).to_contain_text("4 ticked (3 not on this page)")
        audit(page)
        button(page, "Retire…").click()
        expect(page.get_by_role("dialog")).to_contain_text("Retire 4 puzzles?")
        audit(page)
        button(page, "Retire them").click()
        expect(page.locator("#edited")).to_have_text("Retired 4 puzzles.")
        expect(page.locator(".ticked")).to_be_hidden()
        assert retired_in(bank) == [2, 3, 4, 27]

        pick(page, "Retired")
        expect_thumbnails(page, bank.summaries(where="retired=true"))
        button(page, "Tick this page").click()
        box(page, "Tick Maze 3").uncheck()
        button(page, "Bring back").click()
        expect(page.locator("#edited")).to_have_text("Brought back 3 puzzles.")
        assert retired_in(bank) == [3]
        audit(page)
        page.locator(".thumbnails a").click()
        button(page, "Bring this puzzle back").click()
        expect(button(page, "Retire this puzzle…")).to_be_focused()
        expect(page.locator(".neighbours")).to_contain_text("Not among the 0 matching")
        assert retired_in(bank) == []


def test_view_follows_a_job_that_fills_the_bank_and_keeps_the_focus(page, site):
    site.fill(bank="filling", count=2, seed=1, **MAZES)
    job = site.post("/jobs", bank="filling", kind="maze", count=10**8, difficulty="easy")
    visit(page, site, "browse", bank="filling", where=f"job!={job['id']}")
    box(page, "Tick Maze 2").check()
    size = page.get_by_text("A bank of")
    expect(size).not_to_have_text(size.text_content())
    site.http.post(f"/jobs/{job['id']}/cancel").raise_for_status()
    expect(page.get_by_text("still being filled")).to_be_hidden()
    expect(page.locator("#results")).to_have_text("2 matching puzzles")
    expect(box(page, "Tick Maze 2")).to_be_focused()


def test_thousands_of_ticks_go_in_no_address_and_spare_later_puzzles(page, site):
    small = MAZES | {"rows": 5, "cols": 5, "seed": 1}
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    with bank_of(site, "thousands") as bank:
        site.finished(site.post("/jobs", bank="thousands", count=9100, **small))
        visit(page, site, "browse", bank="thousands", where="position>100")
        button(page, "Tick all 9,000").click()
        button(page, "Download…").click()
        pick(page, "Records")
        with page.expect_download():
            button(page, "Download 9,000 puzzles").click()
        expect(page.get_by_role("dialog")).to_contain_text("Downloaded 9,000 puzzles")

        visit(page, site, "browse", bank="thousands")
        box(page, "Tick Maze 1").click()
        expect(page.get_by_role("alert").first).to_contain_text("At most 9,000")
        button(page, "Tick all 9,100").click()
        expect(page.locator(".ticked")).to_contain_text("9,100 ticked")
        box(page, "Tick Maze 5").uncheck()
        fill(bank, MAZES | {"count": 1, "seed": 1})
        button(page, "Retire…").click()
        button(page, "Retire them").click()
        expect(page.locator("#edited")).to_have_text("Retired 9,099 puzzles.")
        assert [row["position"] for row in bank.summaries(where="retired=false")] == [5, 9101]
    assert max(map(len, addresses)) < 200


def test_clue_is_edited_where_it_stands_and_stored_as_typed(page, site):
    typed = ' =Cafe\u0301  <img src=x onerror=alert(1)>, "a;b" & 50 '
    with bank_of(site, "clues") as bank:
        fill(bank, CROSSWORDS | {"count": 3, "seed": 1})
        first = next(iter(bank.puzzles()))
        placed = {each["answer"]: each for each in first["puzzle"]["placements"]}

        def edit(answer):
            button(page, "Edit {number} {direction}".format(**placed[answer])).click()
            return box(page, f"Clue for {answer}")

        def corrections():
            return [each.get("corrected_clues", {}) for each in bank.puzzles()]

        visit(page, site, "puzzle", id=first["id"], bank="clues")
        expect(edit("parrot")).to_have_value(PETS["parrot"])
        page.keyboard.press("Control+A")
        page.keyboard.press("Delete")
        page.keyboard.press("Enter")
        expect(page.locator(".clues .error").first).to_have_text("A clue cannot be empty.")
        audit(page)
        box(page, "Clue for parrot").fill(typed)
        box(page, "Show the solution").check()
        button(page, "Save").click()
        expect(page.locator(".clues")).to_contain_text("Saved. It changed in 1 puzzle.")
        expect(page.locator(".clues")).to_contain_text("<img src=x")
        expect(page.locator(".clues :focus")).to_have_text("Edit")
        assert corrections() == [{"parrot": typed}, {}, {}]

        edit("rabbit").fill("Long ears (6)")
        pick(page, "The whole bank")
        button(page, "Save").click()
        expect(page.locator(".clues")).to_contain_text("Saved. It changed in 3 puzzles.")
        assert [each["rabbit"] for each in corrections()] == ["Long ears (6)"] * 3

        page.reload()
        expect(edit("rabbit")).to_have_value("Long ears (6)")
        page.keyboard.press("Escape")
        expect(edit("parrot")).to_have_value(typed)
        button(page, "Use the original").click()
        page.keyboard.press("Enter")
        expect(page.locator(".clues")).to_contain_text(PETS["parrot"])


def test_puzzle_keeps_its_warnings_and_left_out_words_with_their_reasons(page, site):
    words = [*PETS.items(), ("gull", "It cries"), ("parrot", "Again")]
    (record,) = site.fill(**CROSSWORDS | {"words": words, "count": 1, "bank": "lacking"})
    visit(page, site, "puzzle", id=record["id"], bank="lacking")
    page.reload()
    expect(page.locator(".left-out", has_text="GULL")).to_contain_text("Why: it shares no letter")
    expect(page.locator("p.notice.warning").first).to_contain_text("PARROT")
    page.get_by_text("Parameters and command").click()
    expect(page.locator("details .facts")).to_contain_text(re.compile("SurfaceFlat.*Place every"))
    audit(page)


@pytest.mark.parametrize(
    ("words", "files"), [({"café": "It's `hot` $HOME", "éclair": "A \\n cake"}, 1), ("animals", 0)]
)
def test_copied_command_makes_the_puzzle_far_from_the_database(page, site, tmp_path, words, files):
    (record,) = site.fill(kind="crossword", words=words, count=1, effort=0, bank="replayed")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, site, "puzzle", id=record["id"], bank="replayed")
    page.get_by_text("Parameters and command").click()
    lists = page.get_by_role("button", name="Download words-")
    expect(lists).to_have_count(files)
    for each in lists.all():
        with page.expect_download() as download:
            each.click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    button(page, "Copy the command").click()
    expect(page.get_by_text("Copied.")).to_be_visible()

    command = page.evaluate("navigator.clipboard.readText()")
    assert made_by(command, tmp_path)["digest"] == record["digest"]
