"""No client holds up another by keeping connections open."""

import asyncio
import resource
import socket
import time
from contextlib import ExitStack, asynccontextmanager, suppress

import httpx
import psutil
import pytest
import uvicorn
from uvicorn.server import ServerState

from puzzlemill.services.changes import ChangePage
from puzzlemill.services.store import Store
from puzzlemill.web.app import create_app
from puzzlemill.web.bodies import MAX_JSON_BYTES
from puzzlemill.web.connections import (
    ANSWER_SECONDS,
    REQUEST_SECONDS,
    SLOWEST_BODY,
    Connection,
    Connections,
)
from puzzlemill.web.lanes import Lanes
from puzzlemill.web.routes import changes
from puzzlemill.web.store import AsyncStore
from tests.support.commands import wait_until
from tests.support.web import Site

MB = 2**20


def head(path, length=0):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()


def test_flood_of_silent_and_stalled_clients_takes_little_and_is_sent_away(tmp_path):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    site = Site(tmp_path, "--workers", 1, WEB_CONCURRENCY="")
    site.cli.launcher = ["prlimit", "--nofile=1024", f"--data={2048 * MB}"]
    with site, ExitStack() as sockets:

        def client(sent):
            opened = sockets.enter_context(socket.create_connection(("127.0.0.1", site.port), 120))
            opened.sendall(sent)
            return opened

        site.get("/banks")
        server = psutil.Process(site.process.pid)
        memory, files = server.memory_info().rss, server.num_fds()
        silent = [client(b"") for _ in range(950)]
        nearly_all = head("/api/v1/jobs", MAX_JSON_BYTES) + b" " * (MAX_JSON_BYTES - 1)
        stalled = [client(nearly_all) for _ in range(100)]
        for _ in range(50):
            client(b"not HTTP\r\n\r\n")

        assert site.get(f"{site.url}/healthz") == {"status": "ok"}
        assert server.memory_info().rss - memory < 100 * MB
        assert silent[0].recv(12) == b"HTTP/1.1 503"
        assert silent[-1].recv(12) == stalled[-1].recv(12) == b"HTTP/1.1 408"
        wait_until(lambda: server.num_fds() < files + 20)
        assert len(site.process.log().splitlines()) == 1


async def app(scope, receive, send):
    """Reads the body unless the path is /early, and answers unless it is /never."""
    while scope["path"] != "/early" and (await receive()).get("more_body"):
        pass
    if scope["path"] == "/never":
        await receive()
        return
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": bytes(MB * (scope["path"] == "/large"))})


class Client:
    """One end of a pair of sockets, whose other end a `Connection` serves."""

    def __init__(self, own, connection):
        self.own, self.connection = own, connection

    async def send(self, data):
        with suppress(BrokenPipeError):
            self.own.sendall(data)
        await settle()

    @property
    def is_open(self):
        return not self.connection.transport.is_closing()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


@asynccontextmanager
async def serving(limit=10):
    """Its seconds pass only when a test counts them."""
    peers, clients = Connections(limit), []
    config = uvicorn.Config(app, log_config=None, timeout_keep_alive=300)

    async def connect(sent=b""):
        own, other = socket.socketpair()
        _, connection = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: Connection(peers, config=config, server_state=ServerState(), app_state={}),
            other,
        )
        clients.append(Client(own, connection))
        await clients[-1].send(sent)
        return clients[-1]

    yield peers, connect
    for client in clients:
        client.connection.transport.abort()
        client.own.close()
    await settle()


@pytest.mark.parametrize(
    ("opening", "each_second", "is_kept"),
    [
        (b"", b"", False),
        (b"GET / HTTP/1.1\r\nSlow: ", b"a", False),
        (head("/") + b"GET / HTTP/1.1\r\nSlow: ", b"a", False),
        (head("/", MB) + bytes(50_000), b"", False),
        (head("/", MB), b"a", False),
        (head("/early", MB), b"a", False),
        (head("/", MB), bytes(SLOWEST_BODY), True),
        (head("/never"), b"", True),
        (b"", head("/"), True),
    ],
    ids=[
        "silent",
        "trickled headers",
        "trickled second request",
        "stalled body",
        "trickled body",
        "trickled body that nobody reads",
        "slow upload",
        "slow route",
        "steady requests",
    ],
)
def test_only_a_client_that_stalls_is_closed(opening, each_second, is_kept):
    async def run():
        async with serving() as (peers, connect):
            client = await connect(opening)
            for second in range(2 * REQUEST_SECONDS):
                assert client.is_open or second > REQUEST_SECONDS
                await client.send(each_second)
                peers.count_a_second()
            assert client.is_open == is_kept

    asyncio.run(run())


def test_client_that_stops_reading_is_closed_and_a_slow_reader_is_not():
    async def run():
        async with serving() as (peers, connect):
            stopped, slow = await connect(head("/large")), await connect(head("/large"))
            for second in range(ANSWER_SECONDS + 1):
                assert stopped.is_open
                if second == ANSWER_SECONDS // 2:
                    slow.own.recv(MB)
                await settle()
                peers.count_a_second()
            assert (stopped.is_open, slow.is_open) == (False, True)

    asyncio.run(run())


def test_full_server_closes_the_longest_silent_and_never_one_that_it_is_working_for():
    async def run():
        async with serving(limit=3) as (_, connect):
            clients = [await connect(head("/never")), await connect(), await connect()]
            clients.append(await connect(head("/never")))
            assert [each.is_open for each in clients] == [True, False, True, True]
            clients += [await connect(head("/never")), await connect()]
            assert [each.is_open for each in clients] == [True, False, False, True, True, False]
            assert clients[-1].own.recv(12) == b"HTTP/1.1 503"

    asyncio.run(run())


def test_long_polls_together_take_the_place_of_one_reader(tmp_path, monkeypatch):
    looking, crowds = [], []

    def look(store, bank, after, most):
        if after == "0":
            return ChangePage([], "1", [])
        looking.append(bank)
        time.sleep(0.02)
        crowds.append(len(looking))
        looking.pop()
        return ChangePage([b"{}"], "2", [])

    async def run():
        store = Store.open(db=tmp_path / "unused.db")
        served = httpx.ASGITransport(create_app(AsyncStore(store), Lanes(store.settings), False))
        async with httpx.AsyncClient(transport=served, base_url="http://localhost") as client:
            await asyncio.gather(*(client.get("/api/v1/banks/a/changes?wait=99") for _ in range(9)))

    monkeypatch.setattr(changes, "page_of_changes", look)
    asyncio.run(run())
    assert crowds == [1] * 9
