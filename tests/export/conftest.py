"""One bank of every kind, with clues that would break any format that took them as markup."""

import pytest
import typst

from puzzlemill import Bank
from tests.export.samples import JOBS
from tests.support.fixtures import missing


@pytest.fixture(scope="session")
def mixed_db(tmp_path_factory):
    return tmp_path_factory.mktemp("mixed") / "bank.db"


@pytest.fixture(scope="session")
def mixed(mixed_db):
    with Bank(mixed_db, "=1+1 <b>") as bank:
        assert {job.state for job in bank.batch(JOBS, workers=1)} == {"done"}
        yield bank


@pytest.fixture(scope="session")
def chinese_font():
    files = [font.path for font in typst.Fonts().fonts() if font.family.startswith("WenQuanYi")]
    if not files:
        missing("A Chinese font is missing. Install it: apt-get install fonts-wqy-microhei")
    return files[0]


@pytest.fixture(scope="session")
def records(mixed):
    return {record["id"]: record for record in mixed}
