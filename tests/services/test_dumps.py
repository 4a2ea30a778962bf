import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlemill
from puzzlemill import Bank, InputError, MismatchError, NotFoundError
from puzzlemill.services import dumps
from puzzlemill.services.steps import finish
from tests.support.banks import CROSSWORDS, MAZES, PETS, alter, damage, exported, fill, sql, work

TINY = {"kind": "maze", "rows": 3, "cols": 3}


def dumped(bank, **options):
    bank.dump(memory := io.BytesIO(), **options)
    return memory.getvalue()


def state_of(bank):
    """All that a user can see of a bank, but for the numbers of its jobs."""
    jobs = [job.as_json() | {"id": None, "spent": job.spent} for job in bank.jobs()]
    summaries = [each | {"job": None} for each in bank.summaries()]
    return exported(bank), list(bank.changes()), jobs, summaries


def give_a_history(bank, folder):
    """Tiny mazes repeat often, so these jobs' results depend on each other and on their order."""
    fill(bank, TINY | {"count": 4, "seed": 1}, CROSSWORDS | {"count": 2, "seed": 1})
    cut_short = bank.generate(**TINY, count=30, seed=2, no_wait=True)
    work(bank, chunks=1, size=6)
    bank.cancel(cut_short.id)
    lines = [json.dumps(puzzlemill.make("maze", seed, rows=3, cols=3)) for seed in range(5)]
    (folder / "made.jsonl").write_text("\n".join(lines))
    bank.load(folder / "made.jsonl")
    fill(
        bank,
        TINY | {"count": 7, "seed": 1},
        {"kind": "maze", "count": 5, "seed": 3, "difficulty": "medium", "where": "turns>40"},
        {"kind": "crossword", "count": 1, "seed": 1, "words": "space", "word_count": 4},
        {"kind": "maze", "count": 9, "seed": 1, "rows": 2, "cols": 2},
        MAZES | {"count": 2, "seed": 4, "refill": True},
    )
    bank.retire(where="position=2,3,9")
    bank.correct({"parrot": "It mimics"})
    bank.deal(3, player="a", key="first")
    exported(bank, feed="nightly", limit=5)
    bank.batch([TINY | {"count": 9, "seed": 1}, MAZES | {"count": 2, "seed": 5}], no_wait=True)


def carry_on(bank):
    work(bank)
    hands = bank.deal(3, player="a", key="first"), bank.deal(2, player="a")
    refilled = bank.deal(2, where="rows=6")
    work(bank)
    return hands, refilled, exported(bank, feed="nightly"), state_of(bank)


@pytest.mark.parametrize("seeds_only", [False, True])
def test_loaded_bank_is_the_same_and_carries_on_the_same_in_either_database(
    bank, db, tmp_path, seeds_only
):
    give_a_history(bank, tmp_path)
    made = bank.dump(tmp_path / "dump", seeds_only)
    whole = (tmp_path / "dump").read_bytes().count(b'{"type":"puzzle"')
    (from_file,) = (job for job in bank.jobs() if job.loaded)
    assert whole == (from_file.stored if seeds_only else len(bank))
    with Bank(db) as copy:
        loaded = copy.load(tmp_path / "dump", workers=1)
        assert (copy.name, loaded["digest"]) == (bank.name, made["digest"])
        assert state_of(copy) == state_of(bank)
        assert carry_on(copy) == carry_on(bank)
        with pytest.raises(InputError, match="exists already"):
            copy.load(tmp_path / "dump")


def test_dump_is_the_bank_at_one_moment_while_others_write(bank, new_bank, tmp_path):
    fill(bank, MAZES | {"count": 5, "seed": 1})
    before = dumped(bank)
    steps = dumps.dump_bank(bank._store, bank.name, tmp_path / "dump", dumps.DumpOptions())
    next(steps)
    fill(bank, MAZES | {"count": 9, "seed": 1})
    bank.retire(bank.deal()[0]["id"])
    finish(steps)
    assert (tmp_path / "dump").read_bytes() == before != dumped(bank)


@pytest.fixture(scope="module")
def small_dump(new_bank):
    with new_bank() as bank:
        fill(bank, CROSSWORDS | {"count": 2, "seed": 1})
        return dumped(bank)


@settings(max_examples=30)
@given(data=st.data())
def test_cut_or_altered_dump_is_refused_and_leaves_no_bank(
    small_dump, new_bank, tmp_path_factory, data
):
    at = data.draw(st.integers(0, len(small_dump) - 2))
    line = small_dump.rfind(b"\n", 0, at) + 1
    spoilt = data.draw(
        st.sampled_from(
            [
                small_dump[:at],
                small_dump[:line],
                small_dump[:line] + small_dump[small_dump.index(b"\n", at) + 1 :],
                small_dump[:at] + bytes([small_dump[at] ^ 1]) + small_dump[at + 1 :],
            ]
        )
    )
    (file := tmp_path_factory.mktemp("spoilt") / "dump").write_bytes(spoilt)
    with new_bank() as bank:
        with pytest.raises(InputError):
            bank.load(file)
        with pytest.raises(NotFoundError):
            dumped(bank)


def test_dump_loads_as_windows_saves_it_and_a_stopped_load_leaves_no_bank(
    small_dump, bank, tmp_path
):
    (file := tmp_path / "dump").write_text(small_dump.decode(), "utf-16", newline="\r\n")
    steps = dumps.load_file(bank._store, bank.name, file, [], 1)
    while next(steps).done < 2:
        pass
    steps.close()
    assert bank.jobs() == []
    assert bank.load(file)["puzzles"] == len(bank) == 2


def test_seeds_only_dump_is_tiny_and_keeps_whole_what_its_seeds_may_not_give(
    bank, new_bank, tmp_path, caplog
):
    _, regraded, _ = fill(bank, *(MAZES | {"count": 300, "seed": seed} for seed in range(3)))
    assert len(dumped(bank, seeds_only=True)) < 4000
    sql(bank, "UPDATE jobs SET grader_version = 0 WHERE id = :id", id=regraded.id)
    damage(bank, 891)
    bank.dump(file := tmp_path / "dump", seeds_only=True)
    assert file.read_bytes().count(b'{"type":"puzzle"') == 300 + 10
    assert "are damaged" in caplog.text
    with new_bank() as copy:
        copy.load(file, workers=1)
        assert [each["id"] for each in copy] == [each["id"] for each in bank]
        assert (len(copy), len(list(copy))) == (900, 899)


def test_seeds_only_dump_is_refused_if_its_seeds_now_give_other_records(bank, new_bank, tmp_path):
    fill(bank, MAZES | {"count": 3, "seed": 1})
    alter(bank, 1, "wrong_turns", "bad_turns")
    bank.dump(tmp_path / "dump", seeds_only=True)
    with new_bank() as copy:
        with pytest.raises(MismatchError, match="not those that were dumped"):
            copy.load(tmp_path / "dump", workers=1)
        assert copy.jobs() == []


def test_export_is_replayed_and_only_what_is_new_is_added(bank, new_bank, tmp_path):
    fill(bank, MAZES | {"count": 3, "seed": 1}, CROSSWORDS | {"count": 2, "seed": 1})
    bank.retire(where="position=3")
    bank.correct(PETS | {"rabbit": "Long ears"})
    bank.export(file := tmp_path / "bank.jsonl")
    with new_bank() as other:
        fill(other, MAZES | {"count": 2, "seed": 1})
        counts = [other.load(file) for _ in range(2)]
        assert [(each["puzzles"], each["known"]) for each in counts] == [(3, 2), (0, 5)]
        assert list(other) == [record | {"bank": other.name} for record in bank]
        assert [job.loaded for job in other.jobs()] == [False, True, True]
        other.export(tmp_path / "other.jsonl")
        assert len(list(tmp_path.glob("other.jsonl.words/*"))) == 1


def test_export_with_one_false_record_adds_none(bank, tmp_path):
    good, bad = (puzzlemill.make("maze", seed) for seed in (1, 2))
    bad["puzzle"]["goal"] = [1, 1]
    (file := tmp_path / "bank.jsonl").write_text(f"{json.dumps(good)}\n{json.dumps(bad)}\n")
    with pytest.raises(MismatchError, match=r"line 2 does not replay.*Nothing was loaded"):
        bank.load(file)
    assert len(bank) == 0


def test_lines_of_only_a_kind_and_a_recipe_replay_to_their_records(cli):
    records = [puzzlemill.make(kind, 1) for kind in ("maze", "snake")]
    lines = "".join(json.dumps({"kind": r["kind"], "recipe": r["recipe"]}) + "\n" for r in records)
    assert cli.json_lines("replay", "--file", "-", stdin=lines) == records


def test_jobs_keep_their_numbers_if_the_database_has_not_given_them_out(
    bank, new_bank, db, tmp_path, caplog
):
    for seed in (1, 2):
        fill(new_bank(), MAZES | {"count": 1})
        (job,) = fill(bank, MAZES | {"count": 2, "seed": seed})
    feed = {"feed": "nightly", "where": f"job={job.id}", "limit": 1}
    exported(bank, **feed)
    bank.dump(file := tmp_path / "dump")
    with Bank(db) as moved, Bank(db, "copy") as copy:
        moved.load(file)
        assert moved.summaries() == bank.summaries()
        assert exported(moved, **feed) == exported(bank, **feed) != b""
        assert "new numbers" not in caplog.text
        copy.load(file)
        assert [each.id for each in copy.jobs()] == [job.id + 1, job.id + 2]
        assert f"{job.id} is now {job.id + 2}" in caplog.text


def test_bank_that_took_its_name_from_a_dump_keeps_it_for_the_next_load(small_dump, tmp_path):
    (tmp_path / "dump").write_bytes(small_dump)
    (tmp_path / "more.jsonl").write_text(json.dumps(puzzlemill.make("maze", 1)))
    with Bank(tmp_path / "puzzlemill.db") as bank:
        name = bank.load(tmp_path / "dump")["bank"]
        assert (bank.load(tmp_path / "more.jsonl")["bank"], len(bank)) == (name, 3)
