"""One server for all the tests here that leave it running, since starting it is slow."""

import pytest

from tests.support.web import Site

TOKEN = "a-throwaway-token"
PETS = "word,clue\nparrot,It talks\nrabbit,It hops\nterrapin,It swims\nferret,It burrows\n"


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), "--workers", 1, PUZZLEMILL_TOKEN=TOKEN) as started:
        yield started


@pytest.fixture(scope="package")
def records(site):
    """One of each kind, in the bank `mixed`."""
    jobs = [{"kind": "maze"}, {"kind": "crossword", "words": PETS}, {"kind": "snake"}]
    return {
        job["kind"]: site.fill(**job, bank="mixed", count=1, seed=1, surface="mobius")[0]
        for job in jobs
    }
