from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill import Bank, InputError, TooFewPuzzlesError
from tests.support.banks import MAZES, fill, sql, work


def positions(records):
    return [record["position"] for record in records]


@pytest.mark.parametrize("player", [None, "one player"])
def test_thirty_requests_at_once_get_thirty_different_puzzles(bank, shared_db, player):
    fill(bank, MAZES | {"count": 30, "seed": 1})

    def deal(number):
        with Bank(shared_db, bank.name) as own:
            return positions(own.deal(player=player, key=f"request {number % 30}"))

    with ThreadPoolExecutor(30) as threads:
        hands = list(threads.map(deal, range(60)))
    assert hands[:30] == hands[30:]
    assert sorted(hands[:30]) == [[position] for position in range(1, 31)]


PLAYERS = st.sampled_from([None, "a", "b"])
BOUNDS = st.tuples(st.integers(1, 8), st.integers(4, 16)) | st.just((1, 99))
STEPS = st.tuples(
    st.sampled_from(["deal", "deal", "retire", "unretire"]), PLAYERS, BOUNDS, st.integers(1, 4)
)


@settings(max_examples=25)
@given(steps=st.lists(STEPS, min_size=5, max_size=20))
def test_deals_and_the_refilled_stock_agree_with_a_plain_model(new_bank, steps):
    with new_bank() as bank:
        (job,) = fill(bank, MAZES | {"count": 6, "seed": 1, "refill": True})
        seen, retired = {None: set(), "a": set(), "b": set()}, set()
        for step, player, (low, high), count in steps:
            high = high if step == "deal" else low + count
            where = [] if high == 99 else [f"position>={low}", f"position<={high}"]
            among = set(range(low, min(high, len(bank)) + 1))
            if step != "deal":
                getattr(bank, step)(where=where)
                retired = retired | among if step == "retire" else retired - among
            elif len(hand := sorted(among - retired - seen[player])[:count]) < count:
                with pytest.raises(TooFewPuzzlesError, match=f"has {len(hand)} such"):
                    bank.deal(count, player=player, where=where)
            else:
                assert positions(bank.deal(count, player=player, where=where)) == hand
                seen[player].update(hand)
                seen[None].update(hand)
            before = len(bank)
            work(bank)
            spent = len(seen[None] | retired)
            assert (bank.job(job.id).spent, len(bank)) == (spent, max(before, spent + 6))


def test_key_belongs_to_one_players_one_request(bank):
    fill(bank, MAZES | {"count": 5, "seed": 1})
    first = bank.deal(2, player="a", key="monday")
    bank.retire(first[0]["id"])
    assert positions(bank.deal(2, player="a", key="monday")) == [1, 2]
    assert positions(bank.deal(2, player="b", key="monday")) == [2, 3]
    with pytest.raises(InputError, match="another count or other filters"):
        bank.deal(3, player="a", key="monday")


def test_refill_waits_its_turn_gives_the_seeds_puzzles_and_ends_with_cancel(bank, new_bank):
    refill = MAZES | {"count": 3, "refill": True}
    job, other = fill(bank, refill, {"kind": "maze", "count": 2})
    assert (job.state, job.refill, other.state) == ("done", 3, "done")
    bank.deal(), bank.deal()
    assert (bank.job(job.id).state, bank.job(job.id).count) == ("queued", 5)
    assert [each.id for each in fill(bank, refill)] == [job.id]
    with new_bank() as at_once:
        fill(at_once, MAZES | {"count": 5, "seed": job.seed})
        made = bank.summaries(where=f"job={job.id}")
        assert [each["id"] for each in made] == [record["id"] for record in at_once]
    assert bank.cancel(job.id).refill is None
    bank.deal(5)
    assert (bank.job(job.id).state, bank.job(job.id).count) == ("done", 5)


def test_plain_request_is_not_taken_for_a_refill_job_that_is_topping_up(bank):
    (stock,) = fill(bank, MAZES | {"count": 5, "refill": True})
    bank.deal()
    (plain,) = fill(bank, MAZES | {"count": 3})
    assert (plain.id != stock.id, len(bank)) == (True, 6 + 3)


def test_cancelled_job_that_has_its_stock_already_can_be_made_to_refill(bank):
    job = bank.generate(**MAZES, count=50, seed=1, no_wait=True)
    work(bank, chunks=1, size=5)
    bank.cancel(job.id)
    fill(bank, MAZES | {"count": 4, "seed": 1, "refill": True})
    bank.deal(3)
    work(bank)
    assert (bank.job(job.id).state, len(bank)) == ("done", 3 + 4)


def test_refill_carries_on_under_a_new_grader(bank):
    (job,) = fill(bank, MAZES | {"count": 2, "seed": 1, "refill": True})
    sql(bank, "UPDATE jobs SET grader_version = 0 WHERE id = :id", id=job.id)
    bank.deal()
    (ended,) = bank.resume(workers=1)
    assert (ended.state, ended.stored, ended.regraded) == ("done", 3, True)


def test_generate_exits_with_1_if_it_cannot_make_up_the_stock(cli):
    few = ["generate", "maze", "--rows", 2, "--cols", 2, "--count", 1, "--seed", 1, "--workers", 1]
    with Bank(cli.folder / "puzzlemill.db") as bank:
        fill(bank, {"kind": "maze", "rows": 2, "cols": 2, "count": 1, "seed": 1})
        bank.deal(len(bank))
    assert "ended short" in cli(*few, "--refill", status=1).stderr
