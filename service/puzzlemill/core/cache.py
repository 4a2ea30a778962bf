"""Where compiled kernels are kept between runs."""

import logging
import os
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

_log = logging.getLogger(__name__)


@cache
def kernel_cache() -> Path:
    from platformdirs import user_cache_path

    home = Path(os.environ.get("PUZZLEMILL_CACHE") or user_cache_path("puzzlemill")) / "kernels"
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError:
        spare = _private_temporary_folder()
        _log.warning("%s cannot be written, so %s is used. Set PUZZLEMILL_CACHE.", home, spare)
        return spare
    return home


def _private_temporary_folder() -> Path:
    """A folder shared by one user's processes. It holds code, so no one else may write to it."""
    with suppress(OSError, AttributeError):  # Windows has no user ids.
        folder = Path(tempfile.gettempdir()) / f"puzzlemill-kernels-{os.getuid()}"
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if (found.st_uid, found.st_mode) == (os.getuid(), stat.S_IFDIR | 0o700):
            return folder
    return Path(tempfile.mkdtemp(prefix="puzzlemill-"))
