"""A use case's result as an HTTP answer."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from fastapi import Response

from puzzlemill.core.messages import as_json_key, spelt
from puzzlemill.core.results import as_json
from puzzlemill.web.option_names import style_or

_PICTURE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}

PICTURE: dict[int | str, dict[str, Any]] = {
    200: {"description": "The picture.", "content": {each: {} for each in _PICTURE_TYPES.values()}}
}
"""For the description of a route that answers with `picture`."""


def answer(result: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return json_text(msgspec.json.encode(as_json(result, style_or(as_json_key))), status, headers)


def lines_answer(
    name: str, lines: Sequence[bytes], warnings: Sequence[str], **more: object
) -> Response:
    """An object with lines of JSON as its list `name`, and with `warnings` only if there are any.

    The lines are passed on as they are, since parsing them would be most of the cost.
    """
    style = style_or(as_json_key)
    warned = {"warnings": [spelt(each, style) for each in warnings]} if warnings else {}
    return json_text(msgspec.json.encode({name: list(map(msgspec.Raw, lines)), **more, **warned}))


def json_text(text: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(text, status, headers, "application/json")


def picture(drawn: bytes, format: str, may_change: bool) -> Response:
    caching = "private, no-cache" if may_change else "private, max-age=3600"
    return Response(drawn, 200, {"Cache-Control": caching}, _PICTURE_TYPES[format])
