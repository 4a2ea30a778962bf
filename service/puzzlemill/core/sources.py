"""Where a parameter's content comes from: a file, or a word list stored under its hash.

Engines open no files. A parameter's validator asks the `Sources` of the request, so the front
end that takes the request decides which files may be read.
"""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from puzzlemill.core.errors import InputError

MAX_FILE_BYTES = 64 * 2**20


class Attachment(ABC):
    """A parameter too large to repeat in every recipe, such as a word list.

    A recipe holds only its hash.
    """

    filename: str | None = None
    """The name of the file that it was read from, by which people know it. It is not hashed."""

    @property
    @abstractmethod
    def content(self) -> bytes:
        """What a bank stores and an export writes: UTF-8 JSON that never changes."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True)
class Sources:
    folder: Path | None = None
    """Where relative paths start. With None, no file may be named at all."""
    stored: Callable[[str], bytes | None] = lambda digest: None
    """An attachment's content, by its hash."""
    offered: Sequence[object] = ()
    """Word lists, as files or inline, among which to look for a hash that is not stored."""

    def read(self, name: str | os.PathLike[str]) -> bytes:
        if path := self.path_of(name):
            return read_file(path)
        raise InputError(f"A file such as {name!s:.100} cannot be named here. Give its content.")

    def path_of(self, name: str | os.PathLike[str]) -> Path | None:
        return self.folder and self.folder / users_path(name)


def users_path(name: str | os.PathLike[str]) -> Path:
    """A path as a user wrote it, in which `~` is their home."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return data


def unreadable(path: Path, error: Exception) -> InputError:
    return InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.")
