"""Who may ask, and what a browser may do with the answers.

With a token, whoever has it may ask. Without one, the server is on loopback, and the only
strangers who can reach it are web pages open in its user's browser. Those give themselves away by
their `Origin`, or by their `Host` if they have pointed their own name at this machine.
"""

import re
import secrets
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlemill.web.problems import problem
from puzzlemill.web.store import TheStore

_LOOPBACK = re.compile(r"(localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_OF_A_PROXY = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_POLICY = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'"

_bearer = HTTPBearer(
    auto_error=False, scheme_name="token", description="`PUZZLEMILL_TOKEN`, if the server has one."
)


async def require_token(
    store: TheStore, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> None:
    token = store.settings.token
    if token and not (given and secrets.compare_digest(given.credentials.encode(), token.encode())):
        advice = "That is not the server's token." if given else "This needs the server's token."
        raise HTTPException(
            401, f"{advice} Send it as Authorization: Bearer TOKEN.", {"WWW-Authenticate": "Bearer"}
        )


class OnlyLocal:
    """Refuses what comes through a proxy or from a page elsewhere, except a link to a page."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        header = _foreign(Headers(scope=scope), is_api=scope["path"].startswith("/api/"))
        if header is None:
            await self._app(scope, receive, send)
            return
        detail = (
            f"The {header} header shows that this request is from elsewhere. To allow such "
            "requests, give the server a token in PUZZLEMILL_TOKEN."
        )
        await problem(403, detail, header)(scope, receive, send)


def _foreign(headers: Headers, is_api: bool) -> str | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "Host"
    if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
        return "Origin"
    if relayed := next((name for name in _OF_A_PROXY if name in headers), None):
        return relayed
    # A picture, script or link on a foreign page sends no Origin.
    if is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return "Sec-Fetch-Site"
    return None


class SafeHeaders:
    """Tells browsers to run no script but the page's own, and to guess no file's type."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A course may frame a puzzle, but nobody may frame the buttons that change a bank.
        framers = "*" if scope["path"].startswith("/play/") else "'none'"

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = f"{_POLICY}; frame-ancestors {framers}"
                headers["X-Content-Type-Options"] = "nosniff"
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        await self._app(scope, receive, send_safely)
