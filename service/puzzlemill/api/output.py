"""Where an export is to go."""

import io
import os
import sys
from pathlib import Path
from typing import BinaryIO

from puzzlemill.core.errors import InputError

# Taken for a file's name, one of these would replace the file that the output is appended to.
_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def destination(out: str | os.PathLike[str] | BinaryIO) -> Path | BinaryIO:
    if isinstance(out, io.TextIOBase):
        raise InputError("An export is bytes. Open its file with the mode 'wb'.", "out")
    if not isinstance(out, str | os.PathLike):
        return out
    if os.fspath(out) not in _STANDARD_OUTPUT:
        return Path(os.path.expanduser(out))  # noqa: PTH111 (never raises)
    if not hasattr(sys.stdout, "buffer"):
        raise InputError("Standard output takes no bytes here. Give a path or a BytesIO.", "out")
    sys.stdout.flush()
    return sys.stdout.buffer
