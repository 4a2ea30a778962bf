"""Downloads: files that are made afresh for each request, and can still be resumed."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, TypeAlias

from anyio import to_thread
from fastapi import Depends, HTTPException, Request
from fastapi.responses import FileResponse

from puzzlemill.core.messages import as_query, spelt
from puzzlemill.web.option_names import style_or

_LONGEST_WARNINGS = 2000


def _scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="puzzlemill-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


ScratchFolder: TypeAlias = Annotated[Path, Depends(_scratch_folder)]
"""It is removed once the answer has been sent."""


def described(
    description: str, media_types: Iterable[str], headers: Mapping[str, tuple[str, str]]
) -> dict[str, Any]:
    """A download as an OpenAPI response. `headers` gives each header's type and meaning."""
    return {
        "description": description,
        "content": {media_type: {} for media_type in media_types},
        "headers": {
            name: {"schema": {"type": shape}, "description": meaning}
            for name, (shape, meaning) in headers.items()
        },
    }


async def download(
    request: Request,
    file: Path,
    name: str,
    media_type: str,
    headers: Mapping[str, str] | None = None,
) -> FileResponse:
    """Its ETag is the SHA-256 of its content, so a range is sent only of the very same bytes."""
    tag = f'"{await to_thread.run_sync(_digest, file)}"'
    expected = {each.strip() for each in request.headers.get("if-match", "*").split(",")}
    if expected.isdisjoint({"*", tag}):
        raise HTTPException(412, "The file has changed since. Download it from its start.")
    return FileResponse(file, 200, {**(headers or {}), "ETag": tag}, media_type, filename=name)


def warnings_header(warnings: Iterable[str]) -> str:
    """A JSON list of the first few, since a proxy refuses headers that pass a few kilobytes."""
    kept = [spelt(each, style_or(as_query)) for each in warnings]
    while len(as_text := json.dumps(kept)) > _LONGEST_WARNINGS:
        kept.pop()
    return as_text


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
