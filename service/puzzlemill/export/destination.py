"""Where an export goes: a file, a folder, a stream, or a zip of all that the format writes."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir
from typing import BinaryIO, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from puzzlemill.bank.database import Database
from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import users_path
from puzzlemill.core.text import listed
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.files import (
    is_stream,
    require_apart,
    scratch_folder,
    whole_file,
    whole_folder,
)
from puzzlemill.export.formats import (
    FORMATS,
    PIPED_FORMATS,
    ZIP,
    FileFormat,
    FolderFormat,
    Format,
    FormatOptions,
)

Out: TypeAlias = str | os.PathLike[str] | BinaryIO

# Taken for a file's name, one of these would replace the file that the output is appended to.
_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")
_ZIP64_BYTES = 2**30


@dataclass(frozen=True)
class Destination:
    out: Path | BinaryIO
    is_zipped: bool = False
    """Whether all that the format writes goes into one zip."""
    is_download: bool = False
    """Whether the file is sent on alone, so that nothing is to be written beside it."""


@dataclass(frozen=True)
class Download:
    """An export as one file, for a client to fetch."""

    destination: Destination
    file_name: str
    media_type: str


def destination_for(place: Path | BinaryIO, options: FormatOptions) -> Destination:
    """A file that is named for its format, such as `bank.jsonl`, is never made a zip."""
    format = FORMATS[options.format]
    is_named_for_format = isinstance(place, Path) and place.suffix.lower() == f".{format.name}"
    return Destination(place, _bundles_word_lists(options) and not is_named_for_format)


def download_to(file: Path, bank: str, options: FormatOptions) -> Download:
    format = FORMATS[options.format]
    is_zipped = (
        isinstance(format, FolderFormat) or format.has_key_file or _bundles_word_lists(options)
    )
    media_type = format.media_type if isinstance(format, FileFormat) and not is_zipped else ZIP
    name = f"{bank}-{format.name}.zip" if media_type == ZIP else f"{bank}.{format.name}"
    return Download(Destination(file, is_zipped, is_download=True), name, media_type)


@contextmanager
def writing(export: ExportContext, format: Format, destination: Destination) -> Iterator[AddPuzzle]:
    """The format's writer. Its files appear only if the block ends without an error."""
    out = destination.out
    if destination.is_zipped:
        with opened(export.database, out) as file, scratch_folder(_folder_of(out)) as parts:
            inner = parts if isinstance(format, FolderFormat) else parts / _name_in_zip(format)
            with writing(export, format, Destination(inner)) as add:
                yield add
            _zip(parts, file)
    elif isinstance(format, FolderFormat) and isinstance(out, Path):
        export.final_path = out
        with whole_folder(out, format.supersedes) as draft, format.writer(export, draft) as add:
            yield add
    elif isinstance(format, FileFormat) and (isinstance(out, Path) or format.can_be_piped):
        if isinstance(out, Path) and not (destination.is_download or is_stream(out)):
            export.final_path = out
        with opened(export.database, out) as file, format.writer(export, file) as add:
            yield add
    else:
        piped = listed([each.name for each in PIPED_FORMATS])
        raise InputError(f"Only {piped} go to standard output, not {format.name}.", "out")
    if not isinstance(out, Path):
        out.flush()


def _name_in_zip(format: FileFormat) -> str:
    return f"{format.name}.pdf" if format.has_key_file else f"bank.{format.name}"


def _bundles_word_lists(options: FormatOptions) -> bool:
    format = FORMATS[options.format]
    return options.word_lists and isinstance(format, FileFormat) and format.has_word_lists


def path_or_stream(out: Out) -> Path | BinaryIO:
    if isinstance(out, io.TextIOBase):
        raise InputError("An export is bytes. Open its file with the mode 'wb'.", "out")
    if not isinstance(out, str | os.PathLike):
        if not hasattr(out, "write"):
            raise InputError(f"Give a path or a file to write to, not {out!r:.40}.", "out")
        return out
    if os.fspath(out) not in _STANDARD_OUTPUT:
        return users_path(out)
    if not hasattr(sys.stdout, "buffer"):
        raise InputError("Standard output takes no bytes here. Give a path or a BytesIO.", "out")
    sys.stdout.flush()
    return sys.stdout.buffer


def opened(database: Database, out: Path | BinaryIO) -> AbstractContextManager[BinaryIO]:
    if not isinstance(out, Path):
        return nullcontext(out)
    require_apart(out, database.url.database or "", "the database")
    return whole_file(out)


def _folder_of(out: Path | BinaryIO) -> Path:
    """Where a zip's parts are gathered: on the same disk as the zip, if it is on one."""
    return out.parent if isinstance(out, Path) and not is_stream(out) else Path(gettempdir())


def _zip(folder: Path, file: BinaryIO) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for part in sorted(part for part in folder.rglob("*") if part.is_file()):
            # Opened by name, a member has a fixed date, so equal exports are equal bytes.
            name, is_large = part.relative_to(folder).as_posix(), part.stat().st_size > _ZIP64_BYTES
            with part.open("rb") as source, archive.open(name, "w", force_zip64=is_large) as member:
                shutil.copyfileobj(source, member)
