import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from puzzlemill import Bank, InputError
from puzzlemill.core.record import DIFFICULTIES


@pytest.fixture
def mixed(db):
    with Bank(db) as bank, Bank(db, "other") as other:
        other.generate("maze", 5, seed=1, rows=4, cols=4)
        bands = ["easy", "hard", "easy"]
        jobs = [
            {"kind": "maze", "count": 30, "seed": n, "difficulty": b} for n, b in enumerate(bands)
        ]
        jobs.insert(
            1,
            {
                "kind": "snake",
                "generator": "marathon",
                "count": 20,
                "rows": 5,
                "cols": 6,
                "foods": 6,
            },
        )
        bank.batch(jobs)
        yield bank, list(bank)


@given(
    kind=st.sampled_from([None, "maze", "snake", "crossword"]),
    band=st.sampled_from([None, *DIFFICULTIES]),
    after=st.integers(0, 120),
    limit=st.none() | st.integers(0, 120),
)
@settings(suppress_health_check=list(HealthCheck))
def test_selection_is_a_plain_filter_of_the_whole_bank(mixed, kind, band, after, limit):
    bank, everything = mixed
    assert [record["position"] for record in everything] == list(range(1, 111))
    expected = [
        record
        for record in everything[after:]
        if kind in (None, record["kind"]) and band in (None, record["grade"]["difficulty"])
    ]
    assert list(bank.puzzles(kind, band, after, limit)) == expected[:limit]


def test_retired_puzzle_keeps_its_place_in_its_own_bank_only_and_still_replays(db):
    with Bank(db) as bank, Bank(db, "other") as other:
        for each in (bank, other):
            each.generate("maze", 3, seed=1)
        before = list(bank)
        bank.retire(before[1]["id"])
        assert list(bank) == [before[0], before[1] | {"retired": True}, before[2]]
        assert "retired" not in other.get(before[1]["id"])
        assert bank.replay(before[1]["id"])["puzzle"] == before[1]["puzzle"]
        with (
            Bank(db, "third") as third,
            pytest.raises(InputError, match="It is in the bank 'default'"),
        ):
            third.get(before[0]["id"])
