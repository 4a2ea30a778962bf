"""The server and the screens that the play tests share, since they are slow to start."""

import json

import pytest

from puzzlemill import Bank
from tests.support.banks import fill
from tests.support.browser import watched_page
from tests.support.playing import NO_WEBGL, PHONE
from tests.support.web import Site

# A game whose verdict is still on its way would save itself again, and so reach the next test.
_FORGET = """() => {
  Storage.prototype.setItem = () => {};
  if (location.host) localStorage.clear();
}"""


class PlaySite(Site):
    def __init__(self, folder):
        super().__init__(folder, PUZZLEMILL_TOKEN="not-for-players")
        self._records = {}

    def fill(self, **job):
        """Each job is done once, in a bank of its own, so no test depends on those before it."""
        key = json.dumps(job, sort_keys=True)
        if key not in self._records:
            self._records[key] = self._made_here(job, f"job {len(self._records)}")
        return self._records[key]

    def _made_here(self, job, name):
        """The server would do the job at a low priority, which is slow on a busy machine."""
        folder = self.cli.folder
        with Bank(folder / "scratch.db", name) as bank:
            [done] = fill(bank, job)
            assert done.state == "done", done
            bank.dump(folder / "dump")
        with Bank(folder / "puzzlemill.db", name) as bank:
            bank.load(folder / "dump")
            return list(bank.puzzles())


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """It has a token, and the browser never has it."""
    with PlaySite(tmp_path_factory.mktemp("play")) as started:
        yield started


@pytest.fixture(scope="module")
def open_desktop(browser):
    yield from _screen(browser)


@pytest.fixture(scope="module")
def open_phone(browser):
    yield from _screen(browser, **PHONE)


@pytest.fixture
def desktop(open_desktop):
    yield from _lent(open_desktop)


@pytest.fixture
def phone(open_phone):
    yield from _lent(open_phone)


def _screen(browser, **device):
    with watched_page(browser, reduced_motion="reduce", **device) as page:
        page.context.add_init_script(NO_WEBGL)
        yield page


def _lent(page):
    size = page.viewport_size
    yield page
    page.unroute_all()
    if page.viewport_size != size:
        page.set_viewport_size(size)
    page.evaluate(_FORGET)
