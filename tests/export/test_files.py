"""An export harms nothing that was there, and leaves nothing behind, however it ends."""

import errno
import fcntl
import os
import signal
import stat
import sys
from pathlib import Path

import pytest

from puzzlemill import Bank, InputError, ServiceError
from puzzlemill.export.files import whole_file, whole_folder
from tests.support.banks import fill
from tests.support.commands import Program, wait_until
from tests.support.users import bound_by_modes

pytestmark = pytest.mark.xdist_group("files")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """The program, beside a bank that takes seconds to draw."""
    cli = Program(tmp_path_factory.mktemp("large"))
    with Bank(cli.folder / "puzzlemill.db") as bank:
        bank.generate("maze", 3000, rows=12, cols=12, seed=1)
    yield cli
    cli.stop_all()


@pytest.fixture
def mazes(bank):
    fill(bank, {"kind": "maze", "count": 3, "rows": 4, "cols": 4, "seed": 1})
    return bank


def drawing(cli, folder):
    """An export that has drawn its first picture."""
    process = cli.start("export", "--format", "svg", "--out", folder)
    wait_until(lambda: any(folder.glob(".*.part/draft/*.svg")))
    return process


def write(path, content=b"new"):
    with whole_file(path) as file:
        file.write(content)


def test_no_database_nor_any_part_of_one_is_written_over(mazes, cli, tmp_path):
    with Bank(tmp_path / "other.db") as other:
        other.generate("maze", 2, rows=4, cols=4, no_wait=True)
    (tmp_path / "link").symlink_to("puzzlemill.db-wal")
    parts = [
        f"{db}.db-{end}" for db in ("puzzlemill", "other") for end in ("wal", "shm", "journal")
    ]
    for name in ["other.db", "link", "other.db-wal/bank", *parts]:
        for format in ("jsonl", "svg"):
            with pytest.raises(InputError, match=r"a database|is a file"):
                mazes.export(tmp_path / name, format)
    assert len(cli.json_lines("export", "--out", "-")) == 3
    assert (tmp_path / "puzzlemill.db-wal").exists(), "Looking must not drop this process's locks."
    with Bank(tmp_path / "other.db") as other:
        assert len(other.jobs()) == 1
    assert [mazes.export(tmp_path / "brick-wal", "jsonl").exported for _ in range(2)] == [3, 3]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_signal_while_files_are_moved_into_place_waits_for_the_last(tmp_path, monkeypatch, how):
    replace = Path.replace

    def interrupted(draft, target):
        os.kill(os.getpid(), how)
        return replace(draft, target)

    def export():
        with whole_folder(tmp_path) as draft:
            for name in "abc":
                (draft / name).touch()

    monkeypatch.setattr(Path, "replace", interrupted)
    before = signal.signal(how, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            export()
    finally:
        signal.signal(how, before)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "c"]


def test_folder_in_the_way_of_one_file_stops_them_all(mazes, tmp_path):
    blocked = tmp_path / "out" / f"{max(record['id'] for record in mazes)}.svg"
    blocked.mkdir(parents=True)
    with pytest.raises(InputError, match="is a folder"):
        mazes.export(tmp_path / "out", "svg")
    assert list(blocked.parent.iterdir()) == [blocked]


def test_closing_the_terminal_leaves_nothing_behind(large, tmp_path):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    process = drawing(large, tmp_path)
    signal.signal(signal.SIGHUP, before)
    process.send_signal(signal.SIGHUP)
    assert (process.wait(), list(tmp_path.iterdir())) == (128 + signal.SIGHUP, [])


def test_export_under_nohup_outlives_its_terminal(large, tmp_path):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    process = drawing(large, tmp_path)
    signal.signal(signal.SIGHUP, before)
    process.send_signal(signal.SIGHUP)
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 128 + signal.SIGTERM


def test_next_export_removes_the_draft_of_a_killed_one_but_not_of_a_live_one(large, tmp_path):
    process = drawing(large, tmp_path)
    process.send_signal(signal.SIGSTOP)
    write(tmp_path / "a")
    assert any(tmp_path.glob(".*.part/draft/*.svg"))
    process.kill()
    process.wait()
    write(tmp_path / "a")
    assert list(tmp_path.iterdir()) == [tmp_path / "a"]


@pytest.mark.parametrize("format", ["jsonl", "svg"])
def test_private_key_stays_private_and_its_owners(mazes, tmp_path, format):
    def access():
        return [(each.st_mode, each.st_uid, each.st_gid) for each in map(Path.stat, files)]

    mazes.export(tmp_path / "out" / "key", format)
    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    for file in files:
        file.chmod(0o640)
        os.utime(file, (0, 0))
        if os.geteuid() == 0:
            os.chown(file, 1234, 5678)
    before = access()
    mazes.export(tmp_path / "out" / "key", format)
    assert access() == before != []
    assert all(file.stat().st_mtime for file in files)


def test_draft_is_private_and_a_new_file_follows_the_umask(tmp_path):
    (tmp_path / "usual").touch()
    with whole_file(tmp_path / "new"):
        (draft,) = tmp_path.glob(".*.part")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o700
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_drop_box_that_cannot_be_read_takes_a_file(tmp_path):
    (tmp_path / "box").mkdir(0o300)
    with bound_by_modes():
        write(tmp_path / "box" / "a")
    (tmp_path / "box").chmod(0o700)
    assert (tmp_path / "box" / "a").read_bytes() == b"new"


@pytest.mark.parametrize(("code", "is_delivered"), [(errno.EINVAL, True), (errno.EIO, False)])
def test_feed_moves_where_folders_cannot_be_synced_but_not_when_the_disk_fails(
    mazes, tmp_path, monkeypatch, code, is_delivered
):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        if is_delivered:
            mazes.export(tmp_path / "a.jsonl", feed="nightly")
        else:
            with pytest.raises(ServiceError, match="Input/output error"):
                mazes.export(tmp_path / "a.jsonl", feed="nightly")
    assert mazes.export(tmp_path / "b.jsonl", feed="nightly").exported == (0 if is_delivered else 3)


def test_on_macos_the_drive_is_flushed_before_and_after_the_rename(tmp_path, monkeypatch):
    flushes = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, code: flushes.append((code, out.exists())))
    write(out := tmp_path / "a")
    assert flushes == [(51, False), (51, True)]
