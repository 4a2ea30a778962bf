"""Driving the studio: the page that makes, curates and shares puzzles."""

import json
import os
import re
import subprocess
import sysconfig
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from puzzlemill import Bank
from tests.support.accessibility import assert_accessible

PHONE = {"width": 390, "height": 760}
MARKUP = "<img src=x onerror=alert(1)>"
ODD_BANK = "<b>4B & co? 100% #1"
WORK_MS = 280_000
"""For a preview, a job or a download, which may have to compile kernels on a loaded machine."""

_TOO_SMALL = """() => [...document.querySelectorAll(
  "button, .button, select, summary, label.tick, nav a, input:not([type=checkbox], [type=file])"
)].filter((it) => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
  .map((it) => it.outerHTML)"""
_OVERFLOWS = """() => [document.documentElement, ...document.querySelectorAll("dialog")]
  .some((it) => it.scrollWidth > it.clientWidth)"""


def bank_of(site, name):
    return Bank(site.cli.folder / "puzzlemill.db", name)


def visit(page, site, view, **query):
    """As a link from elsewhere does, so that nothing of the last view is left to be found."""
    page.goto("about:blank")
    page.goto(f"{site.url}/#/{view}?{urlencode(query, doseq=True)}")


def query_of(page):
    return parse_qs(urlsplit(page.url).fragment.partition("?")[2])


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def box(within, label):
    return within.get_by_label(label, exact=True)


def radio(within, name):
    """A tile's name goes on with its hint."""
    return within.get_by_role("radio", name=re.compile(rf"^{re.escape(name)}\b"))


def pick(within, *names):
    for name in names:
        radio(within, name).check()


def fill_order(page, bank, count):
    box(page, "How many").fill(str(count))
    box(page, "Bank").fill(bank)


def submit(page, site, bank, count=1):
    """Start the form's job, and return its bank's records."""
    fill_order(page, bank, count)
    button(page, "Make the puzzles").click()
    done = re.compile(rf"Done.*Bank\s{bank}")
    expect(page.locator(".job").first).to_contain_text(done, timeout=WORK_MS)
    return site.get(f"/banks/{bank}/puzzles")["puzzles"]


def made_by(command, folder):
    """The record that a command from the page prints, when it is pasted into a shell."""
    path = {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    printed = subprocess.check_output(command, shell=True, cwd=folder, env=os.environ | path)
    return json.loads(printed)


def expect_settled(page):
    """Nothing is loading, but for a view that waits behind the token's dialog."""
    busy = page.locator("[aria-busy=true]:not(main:has(~ dialog))")
    expect(busy).to_have_count(0, timeout=WORK_MS)


def expect_thumbnails(page, rows):
    titles = [f"{row['kind'].title()} {row['position']:,}" for row in rows]
    expect(page.locator(".thumbnails strong")).to_have_text(titles)


def audit(page):
    """What is shown passes axe in light and dark, fits the screen, and suits a finger."""
    expect_settled(page)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)
    assert_fits(page)


def assert_fits(page):
    assert not page.evaluate(_OVERFLOWS)
    assert page.evaluate(_TOO_SMALL) == []
