"""What the routes' query strings share."""

from typing import Annotated, TypeAlias

from fastapi import Request
from pydantic import ConfigDict, Field

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.params import Options

MAX_PAGE = 1000

PageSize: TypeAlias = Annotated[int, Field(ge=1, le=MAX_PAGE, description="At most this many.")]


class QueryString(Options):
    """A whole query string."""

    # FastAPI misreads a model that is built on first use.
    model_config = ConfigDict(defer_build=False)


async def refuse_strays(request: Request) -> None:
    """Refuse what the route would pass over: a misspelt `bank` must not mean another bank."""
    operation = request.app.state.operations[request.scope["route"].name]
    known = [each["name"] for each in operation.get("parameters", []) if each["in"] == "query"]
    for name in request.query_params:
        if not known:
            raise InputError(f"This route takes nothing in its query, but has {name!r}.", name)
        if name not in known:
            raise unknown("query parameter", name, known, name)
    # Some clients cannot send a POST without an empty object.
    if "requestBody" not in operation and int(request.headers.get("content-length", 0)) > len(
        "null"
    ):
        raise InputError("This route takes no body.", "body")
