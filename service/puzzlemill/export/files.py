"""Atomic writes: a file, or a folder of files, appears complete or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from puzzlemill.core.errors import InputError, ServiceError


def is_stream(path: Path) -> bool:
    """Whether the path is a pipe or a device, which must be written to, not replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete. Missing folders are made."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. This format is written to a file.")
    with _reporting_failure(path):
        if is_stream(path):
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = _draft_in(target.parent)
        try:
            with draft.open("xb") as file:
                yield file
            _fsync(draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        _fsync(target.parent)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """A folder whose files go to `path` once all are complete. Other files there are kept."""
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file. This format is written to a folder.")
    with _reporting_failure(path):
        target = path.resolve()
        draft = _draft_in(target if target.is_dir() else target.parent)
        draft.mkdir()
        try:
            yield draft
            for file in draft.iterdir():
                _fsync(file)
            if target.is_dir():
                for file in sorted(draft.iterdir()):
                    file.replace(target / file.name)
            else:
                draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        _fsync(target)


def _draft_in(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f".{secrets.token_hex(6)}.part"


def _fsync(path: Path) -> None:
    """Flush to disk, so that a power cut cannot lose files that a feed's cursor has passed."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ServiceError(f"Cannot write {path}: {error.strerror or error}.") from None
