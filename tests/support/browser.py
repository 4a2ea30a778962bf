"""The system's Chromium and Firefox, driven by Playwright.

Tests in files named `test_play*.py` run in both, unless marked `chromium_only(reason)`, and all
others in Chromium. Firefox is driven by WebDriver BiDi, which gives it no CDP session, touch screen
or dark scheme. So its phone is a narrow window, and its taps are clicks. A screenshot there
needs `caret="initial"`, since the style that hides the caret breaks the page's policy.
"""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.fixtures import needing_programs
from tests.support.servers import find

_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
_FIREFOX_PREFERENCES = {
    # No background networking: with no names resolved, only our servers' addresses can be reached.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    # Few processes, and none started in advance.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    # A context's `reduced_motion` does not reach Firefox.
    "ui.prefersReducedMotion": 1,
    # Scroll bars take no room, as on a phone and in Playwright's Chromium.
    "ui.useOverlayScrollbars": 1,
}
_PATIENCE_MS = 30_000


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    if "browser" in metafunc.fixturenames and test.path.name.startswith("test_play"):
        names = ["chromium"]
        if not test.get_closest_marker("chromium_only"):
            names.append(pytest.param("firefox", marks=pytest.mark.slow))
        metafunc.parametrize("browser", names, indirect=True, scope="module")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Firefox is slow to drive, so it has only the first case of a test that is marked so."""
    seen = set()

    def is_repeat(item):
        if not item.get_closest_marker("first_case_suffices"):
            return False
        if item.callspec.params["browser"] != "firefox":
            return False
        is_seen = item.function in seen
        seen.add(item.function)
        return is_seen

    items[:] = [item for item in items if not is_repeat(item)]


@pytest.fixture(scope="module")
def browser(request):
    from playwright.sync_api import expect, sync_playwright

    launch = {"chromium": _chromium, "firefox": _firefox}[getattr(request, "param", "chromium")]
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright, needing_programs(), launch(playwright) as launched:
        yield launched


def _chromium(playwright):
    # The shell has no windows or toolbars to draw, and so takes half of the whole browser's time.
    program = shutil.which("chromium-headless-shell") or find("chromium", "chromium")
    return playwright.chromium.launch(executable_path=program, args=_QUIET)


@contextmanager
def _firefox(playwright):
    from playwright.sync_api import Locator, Mouse, Page

    with (
        pytest.MonkeyPatch.context() as patch,
        playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=find("firefox-esr", "firefox-esr"),
            firefox_user_prefs=_FIREFOX_PREFERENCES,
        ) as launched,
    ):
        # Over BiDi, Playwright's own taps do nothing, and say nothing.
        patch.setattr(Locator, "tap", Locator.click)
        patch.setattr(Page, "tap", Page.click)
        patch.setattr(Page, "touchscreen", Page.mouse)
        patch.setattr(Mouse, "tap", Mouse.click, raising=False)
        yield launched


@pytest.fixture
def page(browser):
    with watched_page(browser) as opened:
        yield opened


@contextmanager
def watched_page(browser, **options):
    """A page that must raise no error or dialog, break no policy and ask no other host."""
    faults = []

    def on_dialog(dialog):
        faults.append(f"A dialog: {dialog.message}")
        dialog.dismiss()

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme not in ("blob", "data", "file") and url.hostname != "127.0.0.1":
            faults.append(f"A request to {request.url}")

    with browser.new_context(**options) as context:
        context.set_default_timeout(_PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("dialog", on_dialog)
        context.on("console", on_console)
        context.on("request", on_request)
        yield context.new_page()
    assert not faults, "\n".join(faults)
