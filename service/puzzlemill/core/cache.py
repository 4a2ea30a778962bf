"""Where compiled kernels are kept between runs: a folder for each kernel, sealed by a checksum.

Numba trusts whatever it finds in its cache, so a file that a crash or a full disk has damaged
would fail every job, or be run as machine code. A folder whose seal does not match is emptied.
"""

import hashlib
import logging
import os
import stat
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from filelock import BaseFileLock

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class KernelFolder:
    path: Path

    @classmethod
    def named(cls, name: str) -> Self | None:
        """A read-only cache, as in a container, is used for the kernels that it already holds.

        Others go to a temporary folder. Returns None if that cannot be written either.
        """
        from platformdirs import user_cache_path

        home = Path(os.environ.get("PUZZLEMILL_CACHE") or user_cache_path("puzzlemill")) / "kernels"
        folder = cls(home / name)
        if folder._is_writable() or folder.is_intact():
            return folder
        spare = _spare_home(home)
        return cls(spare / name) if spare else None

    def lock(self, timeout: float) -> "BaseFileLock":
        """A process holds it while it compiles or loads the kernel."""
        from filelock import FileLock

        return FileLock(self.path / "lock", timeout=timeout)

    def is_locked(self) -> bool:
        try:
            with self.lock(timeout=0):
                return False
        except OSError as error:
            return isinstance(error, TimeoutError)

    def has_code(self) -> bool:
        return bool(self._files())

    def seal(self) -> None:
        """Vouch for the files that are here now."""
        if not self.is_intact():
            with suppress(OSError):
                (self.path / "seal").write_bytes(self._checksum())

    def empty(self) -> None:
        for file in self._files():
            with suppress(OSError):
                file.unlink()

    def is_intact(self) -> bool:
        try:
            return (self.path / "seal").read_bytes() == self._checksum()
        except OSError:
            return False

    def _is_writable(self) -> bool:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
        except OSError:
            return False
        return True

    def _checksum(self) -> bytes:
        checksum = hashlib.sha256()
        for file in self._files():
            checksum.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
        return checksum.hexdigest().encode()

    def _files(self) -> list[Path]:
        """Numba's index, and the code for each signature."""
        return sorted(self.path.glob("*.nb[ic]"))


@cache
def _spare_home(home: Path) -> Path | None:
    try:
        spare = _private_temporary_folder()
    except OSError:
        _log.warning("%s cannot be written, so each run compiles. Set PUZZLEMILL_CACHE.", home)
        return None
    _log.warning("%s cannot be written, so %s is used. Set PUZZLEMILL_CACHE.", home, spare)
    return spare


def _private_temporary_folder() -> Path:
    """A folder shared by one user's processes. It holds code, so no one else may write to it."""
    with suppress(OSError, AttributeError):  # Windows has no user ids.
        folder = Path(tempfile.gettempdir()) / f"puzzlemill-kernels-{os.getuid()}"
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if (found.st_uid, found.st_mode) == (os.getuid(), stat.S_IFDIR | 0o700):
            return folder
    return Path(tempfile.mkdtemp(prefix="puzzlemill-"))
