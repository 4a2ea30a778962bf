"""Corrections, deals, refills, feeds, sets and keys outlast an upgrade, and so do dumps of them."""

import json
from pathlib import Path

import pytest

from puzzlemill import Bank
from tests.frozen.banks import curated
from tests.support.released import dialect_of, restore

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("banks/*/curated.json"))

assert "1.1.0" in [folder.name for folder in RELEASES]

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def frozen_in(release, dialect):
    return json.loads((release / "curated.json").read_bytes())[dialect]


def test_database_holds_all_that_it_held_and_goes_on_as_it_would_have(release, db, tmp_path):
    frozen = frozen_in(release, dialect_of(db))
    with Bank(restore(db, release), curated.NAME, public_url=curated.SERVER) as bank:
        seen = curated.seen_in(bank, tmp_path)
        assert curated.with_only_the_fields_of(frozen["bank"], seen) == frozen["bank"]
        assert bank.verify(workers=1) == []
        assert bank.remove_key(frozen["token"]).role == "deal"


@pytest.mark.parametrize("dump", ["curated.dump", "curated.seeds"])
def test_dump_loads_as_the_bank_that_it_was_made_of(release, dump, db, tmp_path):
    frozen = frozen_in(release, "sqlite")["bank"]
    with Bank(db, public_url=curated.SERVER) as bank:
        bank.load(release / dump, workers=1)
        assert curated.with_only_the_fields_of(frozen, curated.seen_in(bank, tmp_path)) == frozen
