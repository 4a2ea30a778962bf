"""Driving the page's Browse and puzzle views."""

from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from puzzlemill import Bank
from tests.support.accessibility import assert_accessible

PHONE = {"width": 390, "height": 760}

_TOO_SMALL = """() => [...document.querySelectorAll("button, .button, select, summary, label.tick")]
  .filter((it) => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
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


def box(within, label):
    return within.get_by_label(label, exact=True)


def pick(within, name):
    within.get_by_role("radio", name=name, exact=True).check()


def expect_thumbnails(page, rows):
    titles = [f"{row['kind'].title()} {row['position']:,}" for row in rows]
    expect(page.locator(".thumbnails strong")).to_have_text(titles)


def audit(page):
    """What is shown passes axe in light and dark, fits the screen, and suits a finger."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)
    assert not page.evaluate(_OVERFLOWS)
    assert page.evaluate(_TOO_SMALL) == []
