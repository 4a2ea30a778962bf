"""What an answer's messages call options: JSON keys or, if the request asks, the page's labels."""

from contextvars import ContextVar

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from puzzlemill.core.messages import OptionStyle
from puzzlemill.services.forms import as_label

HEADER = "Puzzlemill-Option-Names"

_wants_labels = ContextVar("wants_labels", default=False)


def style_or(usual: OptionStyle) -> OptionStyle:
    """The style for the request that is being answered."""
    return as_label if _wants_labels.get() else usual


def note_option_names(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        token = _wants_labels.set(Headers(scope=scope).get(HEADER) == "labels")
        try:
            await app(scope, receive, send)
        finally:
            _wants_labels.reset(token)

    return answer
