from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.bank.plan import missing_chunks, next_chunk_size


def turn(count, workers=0, **job):
    job = {"stored": 0, "attempts": 0, "misses": 0, "chunk_size": 10} | job
    return SimpleNamespace(count=count, workers=workers, job=SimpleNamespace(**job))


@given(
    cuts=st.lists(st.integers(0, 200), unique=True).map(sorted),
    reached=st.integers(0, 100),
    workers=st.integers(1, 4),
)
def test_new_chunks_fill_gaps_from_the_fold_onward_and_the_window_is_bounded(
    cuts, reached, workers
):
    planned = [range(start, stop) for start, stop in zip(cuts[::2], cuts[1::2], strict=False)]
    current = turn(1000, stored=reached, attempts=reached)
    new = missing_chunks(current, planned, workers)
    covered = sorted(attempt for chunk in planned + new for attempt in chunk if attempt >= reached)
    assert len(covered) == len(set(covered))
    assert set(range(reached, new[-1].stop if new else reached + 1)) <= set(covered)
    assert len(new) <= 3 * workers
    assert missing_chunks(current, planned + new, workers) == []


def test_small_job_is_shared_out_and_not_overshot():
    assert missing_chunks(turn(8, chunk_size=1000), [], 2) == [range(4), range(4, 8)]


def test_lengthened_chunks_taper_at_the_end():
    sizes = list(map(len, missing_chunks(turn(180, workers=32, chunk_size=30), [], 4)))
    assert sizes == sorted(sizes, reverse=True)
    assert (sizes[0], sizes[-1]) == (22, 10)


def test_chunks_lengthen_with_the_workers_but_only_so_far():
    sizes = [next_chunk_size(100, 100, seconds=1, workers=n) for n in (0, 8, 16, 32, 1000)]
    assert sizes == [50, 50, 100, 150, 150]


def test_pace_grows_by_steps_and_falls_at_once():
    assert next_chunk_size(1, done=1, seconds=0.0001) == 8
    assert next_chunk_size(4000, done=4000, seconds=4) == 500
    assert next_chunk_size(100, done=100, seconds=0.1, size_bytes=100 * 2**20) == 8
    assert next_chunk_size(100, done=1, seconds=60) == 1
