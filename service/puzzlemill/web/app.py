"""The app: the routes, the pages and the guards, put together."""

import mimetypes
from urllib.parse import quote

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from puzzlemill.services.deployment import ping
from puzzlemill.web import metrics, models
from puzzlemill.web.access import admit, needs
from puzzlemill.web.description import describe
from puzzlemill.web.guards import OnlyLocalUnlessGuarded, SafeHeaders
from puzzlemill.web.lanes import Lanes
from puzzlemill.web.option_names import note_option_names
from puzzlemill.web.pages import STATIC, players_page
from puzzlemill.web.problems import answer_errors, problems
from puzzlemill.web.queries import refuse_strays
from puzzlemill.web.routes import (
    banks,
    books,
    browsing,
    changes,
    curating,
    deals,
    dumps,
    exports,
    jobs,
    keys,
    languages,
    players,
    puzzles,
    sets,
    shared,
    word_lists,
)
from puzzlemill.web.store import AsyncStore

_API = "/api/v1"
# Routes are tried in order, so those that are called most come first.
_GUARDED = (
    banks,
    puzzles,
    jobs,
    browsing,
    changes,
    deals,
    curating,
    exports,
    books,
    dumps,
    word_lists,
    sets,
    keys,
)
# A system's own table, such as the Windows registry, may give types that a browser would refuse.
_STATIC_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(
    store: AsyncStore, lanes: Lanes, is_beyond_loopback: bool, times: metrics.Times | None = None
) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        dependencies=[Depends(admit)],
        responses=problems(403, 503),
    )
    app.state.store, app.state.lanes = store, lanes
    app.state.times = times or metrics.RequestTimes()
    answer_errors(app)

    app.include_router(players.router, prefix=_API, responses=problems(401))
    for subject in _GUARDED:
        app.include_router(
            subject.router,
            prefix=_API,
            dependencies=[Depends(refuse_strays)],
            responses=problems(401, 422),
        )
    app.include_router(shared.router, prefix=_API, responses=problems(401))
    app.include_router(languages.router, prefix=_API, responses=problems(401, 422))
    app.include_router(metrics.router, responses=problems(401))

    @app.get("/healthz", tags=["service"])
    @needs("nothing")
    async def health() -> models.Health:
        """Whether the server is up and its database answers."""
        await store.read(ping)
        return models.Health(status="ok")

    _add_pages(app)
    describe(app)

    app.add_middleware(note_option_names)
    app.add_middleware(OnlyLocalUnlessGuarded, store, is_beyond_loopback)
    app.add_middleware(SafeHeaders)
    app.add_middleware(metrics.TimeRequests, app.state.times)
    app.add_middleware(_head_as_get)
    return app


def _head_as_get(app: ASGIApp) -> ASGIApp:
    """Every GET route answers HEAD too. uvicorn still sees HEAD, and leaves out the body."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "method": "GET"} if scope["method"] == "HEAD" else scope, receive, send)

    return answer


def _add_pages(app: FastAPI) -> None:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    @needs("nothing")
    async def studio() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/play/{id}", include_in_schema=False)
    @needs("nothing")
    async def play(messages: languages.VisitorsMessages) -> Response:
        return players_page("play.html", messages)

    @app.get("/s/{id}", include_in_schema=False)
    @needs("nothing")
    async def play_a_set(messages: languages.VisitorsMessages) -> Response:
        return players_page("set.html", messages)

    @app.get("/s/{id}/", include_in_schema=False)
    @app.get("/play/{id}/", include_in_schema=False)
    @needs("nothing")
    async def play_without_the_slash(id: str, request: Request) -> Response:
        """The address is relative, since the site may sit under a path."""
        query = request.url.query
        return RedirectResponse(f"../{quote(id, safe='')}{query and '?'}{query}", 308)
