"""Atomic writes: a file, or a folder of files, appears complete or not at all.

Each is drafted in a private folder on the same disk, flushed, and then renamed into place.
"""

import errno
import os
import shutil
import signal
import sqlite3
import stat
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.sources import users_path

_SCRATCH_PREFIX, _SCRATCH_SUFFIX = ".puzzlemill-", ".part"
_SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")
_SMALLEST_SQLITE_BYTES = 512
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
# How a drop box, a network share or Windows answers a request to flush a folder.
_CANNOT_SYNC = {errno.EACCES, errno.EPERM, errno.EBADF, errno.EINVAL, errno.ENOSYS, errno.ENOTSUP}


def require_apart(out: Path, source: str | os.PathLike[str], what: str) -> None:
    """Refuse to write over a file that the same command reads. `what` is what to call it."""
    try:
        is_same = out.samefile(users_path(source))
    except (OSError, ValueError):
        return  # One of them is no file.
    if is_same and not is_stream(out):
        raise InputError(f"{out} is {what} itself. Name another file.", "out")


def is_stream(path: Path) -> bool:
    """Whether the path is a pipe or a device, which must be written to, not replaced."""
    try:
        mode = path.stat().st_mode
    except (OSError, ValueError):
        return False  # Whoever goes on to open it reports the cause.
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete. Missing folders are made."""
    with _reporting_failure(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder. This format is written to a file.")
        if is_stream(path):
            with path.open("wb") as stream:
                yield stream
            return
        target = _target(path)
        with scratch_folder(target.parent) as scratch:
            draft = scratch / target.name
            with draft.open("xb") as file:
                yield file
            _sync([draft])
            _replace(draft, target)
        _sync([target.parent])


@contextmanager
def whole_folder(path: Path, supersedes: str | None = None) -> Iterator[Path]:
    """A folder whose files go to `path` once all are complete. Other files there are kept.

    Only those are removed that lie in a subfolder that is written to, and match `supersedes`.
    """
    with _reporting_failure(path):
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file. This format is written to a folder.")
        target = _target(path)
        with scratch_folder(target if target.is_dir() else target.parent) as draft:
            yield draft
            _sync(sorted(draft.rglob("*")))
            if target.is_dir():
                _move_all(draft, target, supersedes)
            else:
                draft.rename(target)
        _sync([target.parent, target])


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """An empty folder that no other user can reach, and that is removed when the block ends.

    It is locked while in use, so one that a killed process left is known, and removed by the next.
    """
    from filelock import FileLock

    _make_folder(parent)
    _remove_abandoned_scratch(parent)
    cleanup = ExitStack()
    try:
        with _uninterrupted():
            private = Path(tempfile.mkdtemp(_SCRATCH_SUFFIX, _SCRATCH_PREFIX, parent))
            cleanup.callback(shutil.rmtree, private, ignore_errors=True)
            with suppress(OSError, NotImplementedError):  # Some network disks have no locks.
                cleanup.enter_context(FileLock(private / "lock"))
            (private / "draft").mkdir()
        yield private / "draft"
    finally:
        with _uninterrupted():
            cleanup.close()


def _remove_abandoned_scratch(parent: Path) -> None:
    from filelock import FileLock

    # A draft is made only once its lock is held, so a free lock means that its owner has gone.
    for draft in list(parent.glob(f"{_SCRATCH_PREFIX}*{_SCRATCH_SUFFIX}/draft")):
        with suppress(OSError, NotImplementedError):
            with FileLock(draft.with_name("lock"), timeout=0):
                # Where machines do not share locks, a live owner now fails, and delivers nothing.
                draft.rename(draft.with_name("abandoned"))
            shutil.rmtree(draft.parent)


def _target(path: Path) -> Path:
    """Where `path` leads, unless writing there would damage a database."""
    target = Path(os.path.realpath(path))
    if _is_sqlite(target):
        raise InputError(f"{path} is a database, which would be lost. Name another file.", "out")
    for place in (target, *target.parents):
        for suffix in _SQLITE_COMPANIONS:
            if place.name.endswith(suffix) and _is_sqlite(Path(str(place).removesuffix(suffix))):
                raise InputError(f"{place} is part of a database. Give another name.", "out")
    return target


def _is_sqlite(path: Path) -> bool:
    """SQLite does the reading: closing the file here would drop this process's locks on it."""
    if not path.is_file() or path.stat().st_size < _SMALLEST_SQLITE_BYTES:
        return False
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
    return True


def _move_all(draft: Path, folder: Path, supersedes: str | None) -> None:
    """No system call moves many files at once, so whatever could stop it halfway is ruled out."""
    moves = {part: folder / part.relative_to(draft) for part in sorted(draft.rglob("*"))}
    for part, place in moves.items():
        if place.exists() and place.is_dir() != part.is_dir():
            found, wanted = ("folder", "file") if place.is_dir() else ("file", "folder")
            raise InputError(f"{place} is a {found}, where a {wanted} is to go.", "out")
    subfolders = [place for part, place in moves.items() if part.is_dir()]
    older = {old for each in subfolders for old in each.glob(supersedes)} if supersedes else set()
    with _uninterrupted():
        for part, place in moves.items():
            if part.is_dir():
                place.mkdir(exist_ok=True)
            else:
                _replace(part, place)
        for old in filter(Path.is_file, older.difference(moves.values())):
            old.unlink()
    _sync(subfolders)


def _replace(draft: Path, target: Path) -> None:
    with suppress(FileNotFoundError):
        _copy_access(target, draft)
    draft.replace(target)


def _copy_access(old: Path, new: Path) -> None:
    """Give a new file the owner, mode and access list of the file that it replaces."""
    before = old.stat()
    with suppress(PermissionError):  # Some disks keep no modes.
        shutil.copystat(old, new)
        os.utime(new)
    if sys.platform != "win32":
        for owner, group in ((-1, before.st_gid), (before.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
        if new.stat().st_gid != before.st_gid:
            new.chmod(stat.S_IMODE(before.st_mode) & ~stat.S_IRWXG)


def _make_folder(folder: Path) -> None:
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    _sync([each.parent for each in missing])


def _sync(paths: Sequence[Path]) -> None:
    """Flush to disk, so that a power cut cannot lose files that a feed's cursor has passed."""
    for path in paths:
        is_folder = path.is_dir()
        try:
            descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
            try:
                os.fsync(descriptor)
                if path is paths[-1]:
                    _flush_drive(descriptor)
            finally:
                os.close(descriptor)
        except OSError as error:
            if not (is_folder and error.errno in _CANNOT_SYNC):
                raise


def _flush_drive(descriptor: int) -> None:
    """On macOS, `fsync` stops at the drive's own cache. This empties it, for all files at once."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # A network disk does not support it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C and the other signals that stop a program take effect only after the block."""
    caught: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():  # Only it runs handlers.
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) not in (None, signal.SIG_IGN):
                handlers[number] = signal.signal(number, lambda got, frame: caught.append(got))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for got in caught:
            signal.raise_signal(got)


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ServiceError(f"Cannot write {path}: {error.strerror or error}.") from None
