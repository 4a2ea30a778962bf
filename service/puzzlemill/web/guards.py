"""Where requests may come from, and what a browser may do with the answers.

A server is guarded if it has a token or any key, or listens beyond loopback. Requests may then come
from anywhere, and `access` decides what each may do. Otherwise the only strangers who can reach it
are web pages open in its user's browser. Those give themselves away by their `Origin`, or by their
`Host` if they have pointed their own name at this machine.
"""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlemill.core.errors import ServiceError
from puzzlemill.web.problems import outage, problem
from puzzlemill.web.store import AsyncStore

_LOOPBACK = re.compile(r"(localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_OF_A_PROXY = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_POLICY = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'"


class OnlyLocalUnlessGuarded:
    """Keys come and go while the server runs, so this is decided for each request."""

    def __init__(self, app: ASGIApp, store: AsyncStore, is_beyond_loopback: bool) -> None:
        self._app, self._store = app, store
        self._is_always_guarded = is_beyond_loopback or bool(store.settings.token)
        # A browser never sends a token by itself, so a foreign page can do no harm.
        self._for_any_page = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["GET", "HEAD", "POST", "DELETE"],
            allow_headers=["Authorization", "If-Match", "If-Range", "Range"],
            expose_headers=["*"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["path"].startswith(("/api/", "/metrics"))
        header = _foreign(Headers(scope=scope), is_api)
        # What is let in as guarded needs a key, even if the last one is removed a moment later.
        is_guarded = self._is_always_guarded or header is not None
        scope.setdefault("state", {})["is_guarded"] = is_guarded
        handler = self._for_any_page if is_guarded else self._app
        if header and not self._is_always_guarded:
            handler = await self._refusal(header) or handler
        await handler(scope, receive, send)

    async def _refusal(self, header: str) -> ASGIApp | None:
        try:
            if await self._store.has_keys():
                return None
        except ServiceError as error:
            return outage(error)
        detail = (
            f"The {header} header shows that this request is from elsewhere. To allow such "
            "requests, give the server a token in PUZZLEMILL_TOKEN, or add a key."
        )
        return problem(403, detail, header)


def _foreign(headers: Headers, is_api: bool) -> str | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "Host"
    if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
        return "Origin"
    names = headers.keys()
    if relayed := next((name for name in _OF_A_PROXY if name.lower() in names), None):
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
        framers = "*" if scope["path"].startswith(("/play/", "/s/")) else "'none'"

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = f"{_POLICY}; frame-ancestors {framers}"
                headers["X-Content-Type-Options"] = "nosniff"
                # A set's address is a secret. With `no-referrer`, a POST's `Origin` may be "null".
                headers["Referrer-Policy"] = "strict-origin"
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        await self._app(scope, receive, send_safely)
