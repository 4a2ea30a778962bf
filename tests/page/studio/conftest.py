"""The studio's tests change what they find, so each module has a server of its own."""

import pytest

from tests.support.browser import watched_page
from tests.support.studio import PHONE
from tests.support.web import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("studio")) as running:
        yield running


@pytest.fixture
def page(browser):
    with watched_page(browser, viewport=PHONE, reduced_motion="reduce") as opened:
        yield opened
