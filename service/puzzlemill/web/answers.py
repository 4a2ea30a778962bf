"""A use case's result as an HTTP answer."""

from collections.abc import Mapping
from typing import Any

import msgspec
from fastapi import Response

from puzzlemill.core.messages import as_json_key
from puzzlemill.core.results import as_json

_PICTURE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}

PICTURE: dict[int | str, dict[str, Any]] = {
    200: {"description": "The picture.", "content": {each: {} for each in _PICTURE_TYPES.values()}}
}
"""For the description of a route that answers with `picture`."""


def answer(result: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return json_text(msgspec.json.encode(as_json(result, as_json_key)), status, headers)


def json_text(text: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(text, status, headers, "application/json")


def picture(drawn: bytes, format: str) -> Response:
    return Response(drawn, 200, {"Cache-Control": "private, max-age=3600"}, _PICTURE_TYPES[format])
