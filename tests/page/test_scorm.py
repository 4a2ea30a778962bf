"""A SCORM package in Chromium, against the run-time library scorm-again."""

import re

import pytest
from playwright.sync_api import expect

from puzzlemill import Bank
from puzzlemill.export.playable.scorm import MAX_PUZZLES
from tests.support.accessibility import assert_accessible
from tests.support.banks import fill
from tests.support.browser import watched_page
from tests.support.commands import wait_until
from tests.support.learning_system import LearningSystem
from tests.support.solving import solve, steer, write

pytestmark = pytest.mark.xdist_group("scorm")

TITLE = "Week 1 </script><!-- <b>\u2028é"
IDIOMS = {"一心一意": "</script><!--", "心想事成": "A wish come true"}
JOBS = [
    {"kind": "maze", "rows": 4, "cols": 4},
    {"kind": "crossword", "words": IDIOMS, "require_all": True, "effort": 0},
    {"kind": "snake", "foods": 2},
]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    with Bank(tmp_path_factory.mktemp("scorm") / "bank.db") as opened:
        fill(opened, *({**job, "count": 1, "seed": 1} for job in JOBS))
        yield opened


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with LearningSystem(tmp_path_factory.mktemp("learning-system")) as started:
        yield started


@pytest.fixture(scope="module")
def upload(bank, system):
    def export(name, **options):
        bank.export(system.folder / f"{name}.zip", "scorm", **options)
        return system.upload(system.folder / f"{name}.zip")

    return export


@pytest.fixture(scope="module")
def start(upload):
    return upload("week", title=TITLE)


@pytest.fixture(scope="module")
def page(browser):
    with watched_page(browser, reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def pupil(page, system, start, request):
    return Pupil(page, system, start, request.node.name)


class Pupil:
    def __init__(self, page, system, start, name):
        self.page, self.system, self.start, self.name = page, system, start, name

    @property
    def record(self):
        return self.system.records[self.name]

    @property
    def standing(self):
        core = self.record["core"]
        return core["score"]["raw"], core["lesson_status"], core["exit"]

    def enter(self, launcher="frame"):
        self.page.goto(self.system.address(self.start, self.name, launcher))
        if launcher == "popup":
            with self.page.expect_popup() as opening:
                self.page.get_by_role("button").click()
            self.frame = opening.value.main_frame
        else:
            self.frame = self.page.frame("sco")
        expect(self.frame.locator("h1")).to_be_visible()
        return self.frame

    def close(self):
        """Take the activity away with no warning, as a learning system's own menu does."""
        assert self.page.evaluate("errors") == []
        self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.page.wait_for_function("calls.at(-1) === 'LMSFinish'")
        # Chromium lets a closing page wait for no request, so only LMSFinish's beacon gets out.
        assert {name for name, *_ in self.page.evaluate("errors")} <= {"LMSCommit"}
        self.wait_for(lambda: "total_time" in self.record["core"])

    def press(self, name):
        self.frame.get_by_role("button", name=name, exact=True).click()

    def choose(self, number):
        self.frame.locator(".set-list button").nth(number - 1).click()
        self.expect_puzzle(number)

    def expect_puzzle(self, number):
        expect(self.frame.locator(".set-bar")).to_contain_text(f"Puzzle {number} of")

    def solve(self, record):
        before = self.standing
        solve(self.frame, record)
        self.wait_for(lambda: self.standing != before)

    def wait_for(self, condition):
        """Playwright serves the page only while it is being called."""
        wait_until(lambda: self.page.evaluate("true") and condition(), 30)


def ticked(frame):
    return frame.locator(".set-list button:has(.tick) b").all_inner_texts()


def test_a_set_is_played_through_and_each_puzzle_raises_the_score(pupil, bank):
    frame = pupil.enter()
    expect(frame.locator("h1")).to_have_text(" ".join(TITLE.split()))
    assert pupil.standing == ("", "incomplete", "suspend")
    pupil.press("Begin")
    standings = []
    for number, record in enumerate(bank, 1):
        pupil.expect_puzzle(number)
        pupil.solve(record)
        standings.append(pupil.standing)
        pupil.press("Next puzzle" if number < 3 else "Finish")
    assert standings == [
        ("33.33", "incomplete", "suspend"),
        ("66.67", "incomplete", "suspend"),
        ("100", "completed", ""),
    ]
    assert ticked(frame) == ["1", "2", "3"]
    pupil.press("Save and leave")
    expect(frame.get_by_text("You can close this window")).to_be_visible()
    pupil.close()
    calls = pupil.page.evaluate("calls")
    assert (calls[0], calls.count("LMSInitialize"), calls.count("LMSFinish")) == (
        "LMSInitialize",
        1,
        1,
    )
    assert pupil.record["core"]["score"] == {"raw": "100", "min": "0", "max": "100"}
    assert re.fullmatch(r"0+:0\d:\d\d(\.\d\d?)?", pupil.record["core"]["session_time"])
    assert pupil.record["core"]["session_time"].strip("0:.")


def test_it_resumes_where_the_pupil_left_off_and_another_pupil_starts_afresh(pupil, bank):
    maze, crossword, snake = bank
    frame = pupil.enter()
    pupil.choose(1)
    pupil.solve(maze)
    pupil.press("Next")
    pupil.expect_puzzle(2)
    first = crossword["puzzle"]["placements"][0]
    write(frame, crossword, first)
    pupil.press("Next")
    pupil.expect_puzzle(3)
    before = pupil.record["suspend_data"]
    steer(frame, snake, 2)
    pupil.wait_for(lambda: pupil.record["suspend_data"] != before)  # With no button pressed.
    pupil.close()
    assert pupil.record["core"]["lesson_location"] == "3"

    other = Pupil(pupil.page, pupil.system, pupil.start, "another")
    assert ticked(other.enter()) == []
    other.choose(3)
    expect(other.frame.locator(".score")).to_contain_text("0 moves")
    other.close()

    frame = pupil.enter()
    pupil.expect_puzzle(3)
    expect(frame.locator(".score")).to_contain_text("2 moves")
    pupil.press("Next")
    pupil.expect_puzzle(2)
    assert "".join(frame.locator(".letter").all_inner_texts()) == first["word"]
    pupil.press("All puzzles")
    assert ticked(frame) == ["1"]
    assert frame.evaluate("localStorage.length") == 0


def test_keys_pressed_over_the_list_move_no_board(pupil, bank):
    maze, *_ = bank
    frame = pupil.enter()
    pupil.choose(1)
    steer(frame, maze, 2)
    pupil.press("All puzzles")
    frame.evaluate("document.activeElement.blur()")
    pupil.page.keyboard.press("Backspace")
    pupil.press("Carry on")
    expect(frame.locator(".score")).to_contain_text("2 moves")


def test_neither_a_restart_nor_a_changed_set_lowers_score_or_status(pupil, bank, upload):
    maze, *_ = bank
    whole_set, pupil.start = pupil.start, upload("one", limit=1)
    pupil.enter()
    pupil.solve(maze)
    pupil.press("Restart")
    pupil.close()
    assert pupil.standing == ("100", "completed", "")

    pupil.start = whole_set
    frame = pupil.enter()
    expect(frame.get_by_text("This set has changed")).to_be_visible()
    assert ticked(frame) == []
    pupil.choose(1)
    solve(frame, maze)
    expect(frame.locator(".set-bar")).to_contain_text("1 of 3 solved")
    pupil.close()
    assert pupil.standing == ("100", "completed", "suspend")


@pytest.mark.parametrize("mode", [{"lesson_mode": "review"}, {"credit": "no-credit"}])
def test_a_visit_for_no_credit_leaves_the_record_alone(pupil, bank, mode):
    pupil.system.records[pupil.name] = {"core": {**mode, "lesson_status": "failed"}}
    frame = pupil.enter()
    expect(frame.get_by_text("nothing is recorded")).to_be_visible()
    pupil.choose(1)
    solve(frame, next(iter(bank)))
    expect(frame.locator(".set-bar")).to_contain_text("1 of 3 solved")
    pupil.close()
    assert (*pupil.standing, pupil.record["suspend_data"]) == ("", "failed", "", "")


@pytest.mark.parametrize("launcher", ["nested", "popup"])
def test_the_api_is_found_further_up_and_in_the_opener(pupil, bank, launcher):
    frame = pupil.enter(launcher)
    pupil.choose(1)
    pupil.solve(next(iter(bank)))
    assert pupil.standing == ("33.33", "incomplete", "suspend")
    if launcher == "popup":
        frame.page.close()


def test_a_failed_commit_is_shown_and_tried_again(pupil, bank):
    frame = pupil.enter()
    pupil.choose(1)
    pupil.system.is_down = True
    try:
        solve(frame, next(iter(bank)))
        expect(frame.get_by_text("not saved yet")).to_be_visible()
        pupil.press("All puzzles")
        pupil.press("Save and leave")
        assert "LMSFinish" not in pupil.page.evaluate("calls")
    finally:
        pupil.system.is_down = False
    expect(frame.get_by_text("not saved yet")).to_be_hidden()
    assert pupil.standing[0] == "33.33"


def test_a_puzzle_that_fails_to_load_can_be_tried_again(pupil):
    frame = pupil.enter()
    pupil.page.route("**/puzzles/*", lambda route: route.abort(), times=1)
    pupil.press("Begin")
    expect(frame.locator("h1")).to_have_text("The puzzle could not be loaded")
    assert_accessible(frame)
    pupil.press("Try again")
    pupil.expect_puzzle(1)


def test_a_session_that_is_already_open_is_carried_on(pupil, bank):
    frame = pupil.enter()
    pupil.page.evaluate("void (runTime.LMSFinish = () => 'false')")
    frame.goto(frame.url)
    pupil.choose(1)
    pupil.solve(next(iter(bank)))
    assert pupil.standing[0] == "33.33"


def test_a_refused_session_plays_and_keeps_nothing_in_the_browser(pupil):
    frame = pupil.enter()
    pupil.page.evaluate("void (runTime.LMSInitialize = runTime.LMSCommit = () => 'false')")
    frame.goto(frame.url)
    expect(frame.get_by_text("neither your progress nor your score")).to_be_visible()
    pupil.choose(1)
    assert frame.evaluate("localStorage.length") == 0


def test_with_no_learning_system_it_plays_from_a_disk_and_says_so(pupil, bank):
    page, (maze, *_) = pupil.page, bank
    page.goto((pupil.system.folder / pupil.start.lstrip("/")).as_uri())
    pupil.frame = page
    expect(page.get_by_text("No learning system was found")).to_be_visible()
    pupil.choose(1)
    solve(page, maze)
    pupil.press("All puzzles")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Solved")
    expect(page.locator(".set-bar")).to_contain_text("1 of 3 solved")


def test_an_empty_set_says_so_and_reports_no_result(pupil, upload):
    pupil.start = upload("empty", after=3)
    expect(pupil.enter().get_by_text("This set has no puzzles")).to_be_visible()
    assert "LMSSetValue" not in pupil.page.evaluate("calls")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_every_screen_is_accessible_and_fits(pupil, bank, scheme, width):
    pupil.page.emulate_media(color_scheme=scheme)
    pupil.page.set_viewport_size({"width": width, "height": 800})

    def audit():
        assert_accessible(frame)
        assert frame.evaluate("document.documentElement.scrollWidth") <= width

    frame = pupil.enter()
    pupil.choose(1)
    pupil.solve(next(iter(bank)))
    audit()
    pupil.press("All puzzles")
    audit()
    pupil.press("Save and leave")
    expect(frame.get_by_text("You can close this window")).to_be_visible()
    audit()


# It plays boards of random turns, in order, and reads the text back as the next session would.
SQUEEZE = """async ([total, solved, lengths]) => {
  const { Progress } = await import("puzzlemill/offline/progress.js");
  const set = { identity: "0123456789", puzzles: Array(total) };
  const open = (stored) => new Progress(set, { stored, room: 4096 }, () => {});
  let state = 1;
  const turn = () => "RDLU"[(state = (state * 48271) % 2147483647) % 4];
  const [progress, key, played] = [open(""), "puzzlemill.play.id", new Map()];
  for (const place of solved) progress.solved.add(place);
  for (const [place, length] of lengths) {
    played.set(place, Array.from({ length }, turn));
    progress.inHand = place;
    (await progress.storeFor(place)).setItem(key, JSON.stringify(played.get(place)));
    await progress.settled;
  }
  const [resumed, kept] = [open(progress.text), []];
  for (const [place, turns] of played) {
    const board = JSON.parse((await resumed.storeFor(place)).getItem(key)) ?? [];
    kept.push(turns.join("").startsWith(board.join("")) ? board.length : "garbled");
  }
  const { text, isCutShort } = progress;
  return { text, isCutShort, kept, solved: [...resumed.solved], inHand: resumed.inHand };
}"""


@pytest.mark.parametrize("total", [9, MAX_PUZZLES])
def test_flags_come_first_then_the_board_in_hand_then_the_latest_unsolved(pupil, total):
    frame, last = pupil.enter(), total - 1
    solved = [place for place in range(total) if place not in (0, 1, 2, last)]

    def squeezed(*lengths):
        result = frame.evaluate(SQUEEZE, [total, solved, [list(each) for each in lengths]])
        assert re.fullmatch(r"[\w.-]{1,4096}", result["text"], re.ASCII)
        assert (result["solved"], result["inHand"]) == (solved, lengths[-1][0])
        return result

    assert squeezed((0, 50), (3, 60), (last, 70))["kept"] == [50, 60, 70]
    crowded = squeezed((0, 3000), (1, 3000), (3, 3000), (last, 3000))
    assert (crowded["kept"], crowded["isCutShort"]) == ([0, 3000, 0, 3000], False)
    vast = squeezed((0, 500), (last, 20_000))
    assert (vast["kept"][0], vast["isCutShort"]) == (0, True)
    assert 5000 < vast["kept"][1] < 20_000


@pytest.mark.parametrize(
    "damage", ["junk", "1.{}.", "1.{}.!!.0", "1.{}.AQ.7.1.AAA.2", "1.{}.AQ.1.1.@"]
)
def test_damaged_suspend_data_does_not_stop_play(pupil, damage):
    pupil.enter()
    pupil.close()
    identity = pupil.record["suspend_data"].split(".")[1]
    pupil.record["suspend_data"] = damage.format(identity)
    frame = pupil.enter()
    if not frame.locator(".game").count():
        pupil.choose(2)
    expect(frame.locator(".clues")).to_contain_text("</script><!--")
