"""Errors as answers. Each has one shape, and names the field that is to blame."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from puzzlemill.core.errors import (
    DamagedRecordError,
    ForbiddenError,
    InputError,
    InUseError,
    MismatchError,
    NotFoundError,
    PuzzlemillError,
    ServiceError,
    TooFewPuzzlesError,
)
from puzzlemill.core.messages import cleaned
from puzzlemill.core.params import refusal
from puzzlemill.core.text import printable
from puzzlemill.web.answers import answer
from puzzlemill.web.lanes import AbandonedError
from puzzlemill.web.models import Problem
from puzzlemill.web.store import store_of

_MEANINGS = {
    401: "The request lacks the server's token or a key, or its key has been removed.",
    403: "The key's role or bank does not allow it, or the server has neither a token nor a key "
    "and the request is from a web page elsewhere.",
    404: "There is no such thing.",
    409: "A puzzle is not what its recipe makes, too few are left to deal, or a list is in use.",
    413: "The body is too large.",
    415: "The body is a form.",
    422: "The request is wrong.",
    503: "The database is away, or the server is in trouble. It is safe to ask again.",
}
_TO_BLAME = {401: "Authorization", 412: "If-Match", 413: "body", 415: "Content-Type"}
_RETRY = {"Retry-After": "5"}

_log = logging.getLogger(__name__)


def problem(
    status: int, detail: str, field: str | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    return answer(Problem(cleaned(detail, printable), field and printable(field)), status, headers)


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's description."""
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in statuses}


def outage(error: ServiceError) -> Response:
    # The cause names hosts and paths, which are not for everyone who can reach a puzzle.
    _log.warning("%s", error)
    detail = "The database or the server is in trouble, which its log explains. Try again soon."
    return problem(503, detail, headers=_RETRY)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def bad_input(_: Request, error: InputError) -> Response:
        return problem(
            403 if isinstance(error, ForbiddenError) else 422, error.message, error.field
        )

    @app.exception_handler(NotFoundError)
    async def not_found(request: Request, error: NotFoundError) -> Response:
        own_bank = (await store_of(request)).store.only_bank
        if own_bank is not None and error.field == "bank":
            # The usual message suggests the banks that do exist.
            return problem(404, f"There is no bank {own_bank!r}. Its first job starts it.", "bank")
        return problem(404, error.message, error.field)

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(request: Request, error: RequestValidationError) -> Response:
        # Each place begins with "path" or "query".
        faults = [fault | {"loc": fault["loc"][1:]} for fault in error.errors()]
        return await bad_input(request, refusal(faults))

    @app.exception_handler(MismatchError)
    @app.exception_handler(TooFewPuzzlesError)
    @app.exception_handler(InUseError)
    async def conflict(_: Request, error: PuzzlemillError) -> Response:
        return problem(409, str(error))

    @app.exception_handler(DamagedRecordError)
    async def damaged(_: Request, error: DamagedRecordError) -> Response:
        # The cause could give a player some of the solution.
        return problem(409, f"{error.puzzle_id} is damaged. `puzzlemill verify` says how.")

    @app.exception_handler(ServiceError)
    async def trouble(_: Request, error: ServiceError) -> Response:
        return outage(error)

    @app.exception_handler(AbandonedError)
    async def stopping(_: Request, error: AbandonedError) -> Response:
        return problem(503, "The server is stopping. Try again soon.", headers=_RETRY)

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        status, headers = error.status_code, dict(error.headers or {})
        if "GET" in headers.get("Allow", "") and "HEAD" not in headers["Allow"]:
            headers["Allow"] += ", HEAD"
        return problem(status, error.detail, _TO_BLAME.get(status), headers)
