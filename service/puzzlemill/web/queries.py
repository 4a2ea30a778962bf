"""What the routes' query strings share."""

from typing import Annotated, TypeAlias

from pydantic import ConfigDict, Field

from puzzlemill.core.params import Options

MAX_PAGE = 1000

PageSize: TypeAlias = Annotated[int, Field(ge=1, le=MAX_PAGE, description="At most this many.")]


class Wanted(Options):
    """A whole query string, so that a misspelt filter is refused and not passed over."""

    # FastAPI misreads a model that is built on first use.
    model_config = ConfigDict(defer_build=False)
