"""Reading a request's body, up to a limit."""

import json
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any, TypeAlias

from fastapi import Depends, HTTPException, Request
from starlette.requests import ClientDisconnect

from puzzlemill.core.decoding import not_text
from puzzlemill.core.documents import parse_json
from puzzlemill.core.errors import InputError, ServiceError, attributed_to
from puzzlemill.core.sources import MAX_FILE_BYTES

MAX_JSON_BYTES = 4 * 2**20
_IN_MEMORY_BYTES = 2**16
_DEEPEST = 16


async def _read(request: Request, limit: int, too_large: Exception | None = None) -> bytes:
    """A large body waits on disk until it is whole, so that stalled ones take no memory."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise HTTPException(
            415, "Send the content itself, not a form: with curl, use -T FILE -X POST."
        )
    too_large = too_large or _over(limit)
    if _stated_length(request) > limit:
        raise too_large
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as body:
        try:
            async for piece in request.stream():
                body.write(piece)
                if body.tell() > limit:
                    raise too_large
            body.seek(0)
            return body.read()
        except ClientDisconnect:
            raise InputError("The body was cut short.", "body") from None
        except OSError as error:
            raise ServiceError(f"A request's body could not be kept on disk: {error}") from None


def _stated_length(request: Request) -> int:
    return int(request.headers.get("content-length", 0))


def _over(limit: int) -> HTTPException:
    return HTTPException(413, f"The body is larger than the limit of {limit // 2**20} MB.")


async def _file(request: Request) -> bytes:
    return await _read(request, MAX_FILE_BYTES)


async def _json_object(request: Request) -> dict[str, Any]:
    return _as_object(await _read(request, MAX_JSON_BYTES))


async def short_json_object(request: Request, limit: int, too_long: Exception) -> dict[str, Any]:
    """A body that has a limit of its own, in bytes, and its own error for passing it."""
    if limit >= MAX_JSON_BYTES or _stated_length(request) > MAX_JSON_BYTES:
        return await _json_object(request)
    return _as_object(await _read(request, limit, too_long))


def _as_object(body: bytes) -> dict[str, Any]:
    """Whatever its stated type, since `curl -d` and its like state a wrong one."""
    with attributed_to("body"):
        try:
            value = parse_json(body.decode(json.detect_encoding(body)), "The body")
        except UnicodeError:
            raise not_text("The body") from None
    if not isinstance(value, dict):
        raise InputError("The body must be a JSON object.", "body")
    if _is_too_deep(value):
        raise InputError(f"The body is nested more than {_DEEPEST} deep.", "body")
    return value


async def _json_object_or_nothing(request: Request) -> dict[str, Any]:
    has_body = request.headers.get("content-length", "0") != "0"
    return await _json_object(request) if has_body or "transfer-encoding" in request.headers else {}


def _is_too_deep(value: object) -> bool:
    """Such a value could not be passed to another process."""
    level: list[Any] = [value]
    for _ in range(_DEEPEST):
        parts = (each.values() if isinstance(each, dict) else each for each in level)
        level = [part for some in parts for part in some if isinstance(part, dict | list)]
    return bool(level)


def json_body(schema: str, required: bool = True) -> dict[str, Any]:
    """For a route's description: a body that has the schema of this name."""
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}
    return {"requestBody": {"required": required, "content": content}}


_ANY_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_BODY = {"requestBody": {"required": True, "content": _ANY_FILE}}
"""For the description of a route whose body is a file's bytes."""

FileBody: TypeAlias = Annotated[bytes, Depends(_file)]
JsonBody: TypeAlias = Annotated[dict[str, Any], Depends(_json_object)]
OptionalJsonBody: TypeAlias = Annotated[dict[str, Any], Depends(_json_object_or_nothing)]
