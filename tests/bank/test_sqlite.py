"""A SQLite file as people keep it: copied while in use, read-only, or under an old library."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import Engine, event, text

from puzzlemill import Bank, ServiceError
from puzzlemill.bank.database import Database
from puzzlemill.core.settings import Settings
from tests.support.banks import fill
from tests.support.commands import wait_until
from tests.support.released import RECORDS, restore
from tests.support.users import bound_by_modes

SMALL = {"rows": 4, "cols": 4, "seed": 1}


def in_a_copy(path, query):
    """The answer from a copy of the file alone. Another process copies, to spare our locks."""
    copy = path.with_name("copy")
    assert os.spawnlp(os.P_WAIT, "cp", "cp", path, copy) == 0
    with closing(sqlite3.connect(f"file:{copy}?immutable=1", uri=True)) as connection:
        try:
            return connection.execute(query).fetchone()[0]
        except sqlite3.DatabaseError:
            return None


@contextmanager
def protected(folder, what):
    paths = [folder] if what == "folder" else list(folder.iterdir())
    paths += [folder] if what == "both" else []
    for path in paths:
        path.chmod(path.stat().st_mode & 0o555)
    with bound_by_modes():
        yield
    for path in paths:
        path.chmod(path.stat().st_mode | 0o200)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def path(tmp_path):
    """The released bank, alone in a folder."""
    (tmp_path / "shelf").mkdir()
    return restore(tmp_path / "shelf" / "a #1?.db")


@pytest.fixture
def migrated(path):
    with Database(Settings(db=path)) as database:
        database.set_up()
    return path


def test_copy_of_the_file_has_the_jobs_that_a_running_server_has_done(cli):
    server = cli.start("serve", "--port", 0)
    wait_until(lambda: "Serving" in server.log())
    with Bank(cli.folder / "puzzlemill.db") as bank:
        bank.generate("maze", 50, **SMALL, no_wait=True)
    count = "SELECT count(*) FROM puzzles"
    wait_until(lambda: in_a_copy(cli.folder / "puzzlemill.db", count) == 50)
    assert server.poll() is None


def test_copy_is_whole_when_a_job_returns_or_a_bank_closes_and_soon_after_any_write(bank, tmp_path):
    path, retired = tmp_path / "puzzlemill.db", "SELECT count(*) FROM puzzles WHERE retired"
    bank.generate("maze", 3, **SMALL)
    assert in_a_copy(path, "SELECT count(*) FROM puzzles") == 3
    first, second, _ = (record["id"] for record in bank)
    with Bank(path) as other:
        other.retire(first)
    assert in_a_copy(path, retired) == 1
    with closing(sqlite3.connect(path)) as slow_reader:
        slow_reader.executescript("BEGIN; SELECT * FROM puzzles")
        bank.retire(second)
        bank._store.database.checkpoint()
        assert in_a_copy(path, retired) != 2
    wait_until(lambda: in_a_copy(path, retired) == 2)


@pytest.mark.parametrize("release", ["path", "migrated"])
@pytest.mark.parametrize("what", ["file", "folder", "both"])
def test_read_only_bank_opens_whole_and_is_left_as_it_was(request, tmp_path, release, what):
    path = request.getfixturevalue(release)
    before = contents(path.parent)
    with Bank(path) as bank:
        with protected(path.parent, what):
            assert list(bank) == RECORDS
            assert bank.export(tmp_path / "all.jsonl").exported == len(RECORDS)
            with pytest.raises(ServiceError, match=r"cannot be written: .* is read-only"):
                bank.retire(RECORDS[0]["id"])
            with pytest.raises(ServiceError, match="cannot be written"):
                bank.export(tmp_path / "new.jsonl", feed="new")
        assert contents(path.parent) == before
        assert not (tmp_path / "new.jsonl").exists()
        bank.retire(RECORDS[0]["id"])


@pytest.mark.parametrize("parts", [["", "-wal"], ["", "-wal", "-shm"]])
@pytest.mark.parametrize("what", ["file", "both"])
def test_read_only_copy_is_read_with_its_log(migrated, tmp_path, parts, what):
    (tmp_path / "copy").mkdir()
    with closing(sqlite3.connect(migrated, isolation_level=None)) as owner:
        owner.execute("UPDATE banks SET name = 'renamed' WHERE name = 'default'")
        for part in parts:
            shutil.copy(f"{migrated}{part}", tmp_path / "copy" / f"a.db{part}")
    before = contents(tmp_path / "copy")
    with protected(tmp_path / "copy", what), Bank(tmp_path / "copy" / "a.db", "renamed") as bank:
        assert len(bank) == len(RECORDS)
    assert contents(tmp_path / "copy") == before


def test_reader_without_locks_reads_again_if_the_owner_wrote_meanwhile(migrated):
    names = []

    def read_while_the_owner_writes(connection):
        names.append(connection.scalar(text("SELECT name FROM banks WHERE id = 1")))
        with closing(sqlite3.connect(migrated, isolation_level=None)) as owner:
            if len(names) == 1:
                owner.execute("UPDATE banks SET name = 'renamed' WHERE id = 1")
        return names[-1]

    url = f"sqlite:///file:{migrated.with_name('link')}?mode=ro&uri=true"
    migrated.with_name("link").symlink_to(migrated)
    with Database(Settings(db=url)) as database:
        assert database.read(read_while_the_owner_writes) == "renamed"
    assert names == ["default", "renamed"]


def test_leftover_that_blocks_writes_is_named(migrated):
    Path(f"{migrated}-shm").touch(0o444)
    with (
        bound_by_modes(),
        Bank(migrated) as bank,
        pytest.raises(ServiceError, match="-shm is read"),
    ):
        bank.retire(RECORDS[0]["id"])


def test_sqlite_before_3_35_is_sent_no_returning_and_one_too_old_is_named(path, monkeypatch):
    def refuse_returning(connection, cursor, statement, *_):
        assert "RETURNING" not in statement

    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "sqlite_version_info", (3, 30, 0))
    event.listen(Engine, "before_cursor_execute", refuse_returning)
    try:
        with Bank(path, "new") as bank:
            assert fill(bank, {"kind": "maze", "count": 2, **SMALL})[0].state == "done"
    finally:
        event.remove(Engine, "before_cursor_execute", refuse_returning)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 0))
    with pytest.raises(ServiceError, match=r"needs 3\.30"):
        Bank(path)


def test_commits_ask_macos_to_flush_the_drive(migrated):
    with Database(Settings(db=migrated)) as database:
        assert database.read(lambda connection: connection.scalar(text("PRAGMA fullfsync"))) == 1
