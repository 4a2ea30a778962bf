"""Stored lists: what they are known by, how they were read, and when they can be removed."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from puzzlemill import Bank, InUseError, NotFoundError
from puzzlemill.bank import word_lists as rows
from puzzlemill.bank.submit import submit
from puzzlemill.core.messages import as_flag, spelt
from puzzlemill.generation.request import JobRequest
from puzzlemill.services import word_lists
from puzzlemill.words.finding import ListOptions, Upload
from tests.support.banks import CROSSWORDS, fill, sql
from tests.support.commands import wait_until


@pytest.fixture
def file(tmp_path, bank):
    """A list that is unlike any other test's, and that repeats a word."""
    path = tmp_path / "week 3.csv"
    path.write_text(f"word,clue\notter,{bank.name}\nstoat,It hunts\notter,Again\n")
    return path


def listed(bank, digest):
    return next((each for each in bank.word_lists() if each["hash"] == digest), None)


def test_list_goes_by_its_file_and_date_until_it_is_removed(bank, file):
    digest = bank.store_words(file)["hash"]
    found = listed(bank, digest)
    assert (found["filename"], found["in_use"]) == ("week 3.csv", False)
    assert datetime.now(UTC) - datetime.fromisoformat(found["stored_at"]) < timedelta(hours=1)
    assert bank.store_words(file.read_text())["filename"] == "week 3.csv"

    assert bank.remove_words(digest)["filename"] == "week 3.csv"
    assert listed(bank, digest) is None
    for gone in (digest, "no\0hash"):
        with pytest.raises(NotFoundError):
            bank.remove_words(gone)
    with pytest.raises(InUseError, match="bundled"):
        bank.remove_words("animals")


@pytest.mark.parametrize("role", ["words", "theme"])
def test_list_of_a_job_stays_until_its_bank_is_deleted(bank, file, role):
    newspaper = {"generator": "newspaper", "words": "everyday", "style": "british", "rows": 7}
    design = newspaper if role == "theme" else {}
    digest = bank.generate("crossword", 1, no_wait=True, **design | {role: file}).params[role]
    bank.cancel(bank.jobs()[0].id)
    assert listed(bank, digest).items() >= {"filename": "week 3.csv", "in_use": True}.items()
    with pytest.raises(InUseError, match="cannot be made again without it"):
        bank.remove_words(digest)
    bank.delete_bank()
    bank.remove_words(digest)
    assert listed(bank, digest) is None


def test_key_for_one_bank_neither_sees_nor_removes_what_another_bank_stored(bank, file):
    ours, theirs = (bank._store.confined_to(f"{bank.name} {each}") for each in "ab")
    for store, name in ((theirs, "secret.csv"), (ours, "ours.csv")):
        stored = word_lists.store_word_list(store, Upload(file.read_bytes(), name), ListOptions())

    def names(store):
        found = word_lists.list_word_lists(store).word_lists
        return [each.filename for each in found if not each.name]

    assert (names(ours), names(theirs)) == (["ours.csv"], ["secret.csv"])
    word_lists.remove_word_list(ours, stored.hash)
    assert (names(ours), names(theirs)) == ([], ["secret.csv"])
    with pytest.raises(NotFoundError):
        word_lists.remove_word_list(ours, stored.hash)
    word_lists.remove_word_list(theirs, stored.hash)
    assert listed(bank, stored.hash) is None


@pytest.mark.parametrize("first", ["job", "removal"])
def test_job_keeps_its_list_whichever_side_of_a_race_comes_first(postgres, first):
    """The first transaction is held open until the second waits for it. SQLite has one writer."""
    with Bank(postgres.new_database()) as bank, ThreadPoolExecutor() as pool:
        database, digest = bank._store.database, bank.store_words(CROSSWORDS["words"])["hash"]
        job = CROSSWORDS | {"words": digest, "count": 1}
        request = JobRequest.read(job, {"bank": bank.name}, bank._store.sources)
        steps = {"job": (submit, [request], 1), "removal": (rows.remove, digest, None)}
        step, *arguments = steps.pop(first)
        with database.transaction(writing=True) as connection:
            step(connection, *arguments)
            second = pool.submit(database.write, *steps.popitem()[1])
            wait_until(
                lambda: second.done() or sql(bank, "SELECT 1 FROM pg_locks WHERE NOT granted")
            )
        assert isinstance(second.exception(), InUseError if first == "job" else type(None))
        assert bank.jobs()[0].params["words"] == digest
        assert database.read(rows.fetch, digest)


def test_refused_file_still_shows_what_can_be_corrected(bank, tmp_path):
    (path := tmp_path / "marks.csv").write_text("word,clue,score\notter,It floats,high\n")
    refused = bank.read_words(path)
    assert "score_column='none'" in refused["refusal"]
    assert refused["outline"]["headings"] == ["word", "clue", "score"]
    (entry,) = bank.read_words(path, score_column="none")["entries"]
    assert entry == {"word": "OTTER", "answer": "otter", "clue": "It floats", "score": 50}
    assert "marks.csv" not in [each["filename"] for each in bank.word_lists()]


def test_warnings_and_file_names_are_kept_and_go_with_a_dump(bank, file, tmp_path):
    job = {"kind": "crossword", "words": file, "count": 1, "seed": 1}
    guessed = {"list_text": f"ferret {bank.name}\nterrier It digs well\nrat It gnaws a lot\n"}
    fill(bank, job, job | {"words": guessed})
    fill(bank, job)
    warnings = [each.warnings for each in bank.jobs()]
    assert warnings[0] == [f"{file} repeats words, which are used once: OTTER (line 4)."]
    assert warnings[1][0].startswith("Check how the list was read.")
    assert "--separator" in spelt(warnings[1][0], as_flag)

    bank.dump(tmp_path / "dump")
    with Bank(tmp_path / "copy.db") as copy:
        copy.load(tmp_path / "dump")
        assert [each.warnings for each in copy.jobs()] == warnings
        assert "--separator" in spelt(copy.jobs()[1].warnings[0], as_flag)
        assert listed(copy, copy.jobs()[0].params["words"])["filename"] == "week 3.csv"
