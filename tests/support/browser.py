"""The system's Chromium, driven by Playwright."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.fixtures import needing_programs
from tests.support.servers import find

_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
_PATIENCE_MS = 120_000


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    with needing_programs():
        chromium = find("chromium", "chromium")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        yield launched
        launched.close()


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
        if url.scheme not in ("blob", "data") and url.hostname != "127.0.0.1":
            faults.append(f"A request to {request.url}")

    with browser.new_context(**options) as context:
        context.set_default_timeout(_PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("dialog", on_dialog)
        context.on("console", on_console)
        context.on("request", on_request)
        yield context.new_page()
    assert not faults
