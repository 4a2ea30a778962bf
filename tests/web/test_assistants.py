"""A server that falls behind shares its connections with another process, unseen by clients."""

import json
import signal
import socket
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from puzzlemill.web.handover import Handover
from tests.support.commands import wait_until
from tests.support.web import Site
from tests.web.conftest import TOKEN
from tests.web.test_keys import bearer
from tests.web.test_server import family, have_ended

PAGE = "/api/v1/banks/default/puzzles?limit=3"


class Crowd:
    """Clients that keep their connections open."""

    def __init__(self, site, stack):
        self.site, self._stack = site, stack
        self.first = psutil.Process(site.process.pid)

    def connect(self, count):
        clients = [HTTPConnection("127.0.0.1", self.site.port, timeout=120) for _ in range(count)]
        for client in clients:
            self._stack.enter_context(closing(client)).connect()
        return clients

    def holder(self, client):
        """The process that has the other end of its connection."""

        def holders():
            found = []
            for process in (self.first, *family(self.site)):
                with suppress(psutil.Error):
                    peers = [each.raddr for each in process.net_connections()]
                    found += [process] * (client.sock.getsockname() in peers)
            return len(found) == 1 and found

        return wait_until(holders)[0]

    def hold_up(self):
        """With many connections open, as work that it cannot keep up with would."""
        clients = self.connect(12)
        for client in clients:
            ask(client, "/healthz")
        self.first.suspend()
        time.sleep(0.2)
        self.first.resume()
        time.sleep(1.1)
        for client in clients:
            client.close()

    def one_of_each(self):
        """A client of the first process, and one of an assistant."""

        def pair():
            self.hold_up()
            clients = self.connect(2)
            for client in clients:
                ask(client, "/healthz")
            by_holder = {self.holder(client) == self.first: client for client in clients}
            return len(by_holder) == 2 and (by_holder[True], by_holder[False])

        return wait_until(pair)


def ask(client, path, body=None, token=TOKEN):
    client.request("GET" if body is None else "POST", path, body, bearer(token))
    return answer_on(client)


def answer_on(client):
    response = client.getresponse()
    return response.status, response.read()


@pytest.fixture
def crowd(tmp_path, request):
    flags = "--workers", 1, "--processes", getattr(request, "param", 2)
    with Site(tmp_path, *flags, PUZZLEMILL_TOKEN=TOKEN) as site, ExitStack() as stack:
        site.fill(kind="maze", rows=4, cols=4, count=3, seed=1)
        yield Crowd(site, stack)


def test_assistant_gives_the_same_answers_and_keeps_the_same_guard(crowd):
    (record,) = crowd.site.get("/banks/default/puzzles", limit=1)["puzzles"]
    puzzle = f"/api/v1/puzzles/{record['id']}"
    right = json.dumps({"answer": record["solution"]["moves"]})
    own, assisted = crowd.one_of_each()
    for path, body, token, status in [
        (PAGE, None, TOKEN, 200),
        (PAGE, None, "wrong", 401),
        (f"{puzzle}/question", None, "", 200),
        (f"{puzzle}/check", right, "", 200),
        ("/api/v1/jobs", "{", TOKEN, 422),
    ]:
        expected = ask(own, path, body, token)
        assert expected[0] == status
        assert ask(assisted, path, body, token) == expected


def test_requests_in_pieces_or_in_a_row_are_whole_wherever_they_are_answered(crowd):
    own, _ = crowd.one_of_each()
    expected = ask(own, PAGE)[1]
    request = f"GET {PAGE} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {TOKEN}\r\n\r\n".encode()
    holders = set()
    for cut in (1, 1, len(request) - 1, len(request) - 1, len(request) + 9, len(request) + 9):
        (client,) = crowd.connect(1)
        client.sock.sendall((request * 2)[:cut])
        time.sleep(0.05)
        client.sock.sendall((request * 2)[cut:])
        received = b""
        while received.count(expected) < 2:
            received += (more := client.sock.recv(2**16))
            assert more
        holders.add(crowd.holder(client))
    assert len(holders) == 2


def test_request_times_are_the_whole_servers_whoever_is_asked(crowd):
    clients = crowd.one_of_each()
    for client in clients * 3:
        assert ask(client, "/api/v1/jobs/987")[0] == 404
    counted = b'duration_seconds_count{route="get_job",status="404"} 6.0'
    for client in reversed(clients):
        assert counted in ask(client, "/metrics")[1]


def test_dead_assistant_loses_no_connection_that_it_had_not_taken_and_is_replaced(crowd):
    assistant = crowd.holder(crowd.one_of_each()[1])
    assistant.suspend()
    clients = crowd.connect(4)
    for client in clients:
        client.request("GET", PAGE, headers=bearer(TOKEN))
    assistant.kill()
    assert [answer_on(client)[0] for client in clients] == [200] * 4
    assert crowd.holder(crowd.one_of_each()[1]) != assistant
    assert "A process that answers requests stopped" in crowd.site.process.log()


def test_stopping_server_lets_its_assistant_answer_and_leaves_no_process(crowd):
    _, assisted = crowd.one_of_each()
    cursor = crowd.site.get("/banks/default/changes")["next"]
    waiting = f"/api/v1/banks/default/changes?after={cursor}&wait=25"
    assisted.request("GET", waiting, headers=bearer(TOKEN))
    processes = family(crowd.site)
    crowd.first.send_signal(signal.SIGINT)
    status, body = answer_on(assisted)
    assert (status, json.loads(body)["changes"]) == (200, [])
    assert crowd.site.process.wait() == 130
    assert have_ended(processes)


@pytest.mark.slow
def test_killed_server_takes_its_assistant_with_it(crowd):
    crowd.one_of_each()
    processes = family(crowd.site)
    crowd.first.kill()
    assert have_ended(processes)


@pytest.mark.parametrize("crowd", [1], indirect=True)
def test_one_process_starts_no_other(crowd):
    before = set(family(crowd.site))
    crowd.hold_up()
    crowd.hold_up()
    assert set(family(crowd.site)) <= before


def test_handover_refuses_what_it_has_no_room_for_and_loses_nothing():
    outgoing, incoming = Handover.pair()
    with outgoing.end, incoming.end, socket.socket() as moved:
        assert not outgoing.put(moved.fileno(), bytes(2**14 + 1))
        sent = []
        while outgoing.put(moved.fileno(), start := b"%16384d" % len(sent)):
            sent.append(start)
        assert sent
        for start in sent:
            client, received = incoming.take()
            client.close()
            assert received == start
        assert incoming.take() is None
