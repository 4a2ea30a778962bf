"""Keys: how they are kept, and how a server changes as they come and go."""

import asyncio
import json
import socket
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest
from sqlalchemy import select

import puzzlemill
from puzzlemill import Bank
from puzzlemill.bank.tables import api_keys
from puzzlemill.services import word_lists
from puzzlemill.services.store import Store
from puzzlemill.web import server
from puzzlemill.web.app import create_app
from puzzlemill.web.store import AsyncStore
from puzzlemill.words.finding import SpellingOptions

pytestmark = pytest.mark.xdist_group("web")

FOREIGN = {"Host": "puzzles.example", "Origin": "https://school.example"}
PREFLIGHT = FOREIGN | {
    "Access-Control-Request-Method": "DELETE",
    "Access-Control-Request-Headers": "authorization",
}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def server_of(db, is_beyond_loopback):
    """A function that asks a server with no token. It has no socket, wherever it would listen."""
    app = create_app(AsyncStore(Store.open(db=db)), None, is_beyond_loopback)

    async def ask(method, path, headers):
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            return await client.request(method, path, headers=headers)

    return lambda headers, path="/api/v1/banks", method="GET": asyncio.run(
        ask(method, path, headers)
    )


def test_keys_are_listed_and_removed_and_only_their_hashes_are_stored(db, database):
    with Bank(db, "class") as bank:
        own, general = bank.add_key("deal", label="Année 5"), bank.add_key("write", all_banks=True)
        listed = [(key.id, key.role, key.bank, key.label) for key in bank.list_keys()]
        assert listed == [(own.id, "deal", "class", "Année 5"), (general.id, "write", None, None)]
        stored = str(database.read(lambda connection: connection.execute(select(api_keys)).all()))
        assert own.id in stored
        assert own.token[-16:] not in stored + repr(own)
        assert [bank.remove_key(own.id).id, bank.remove_key(general.token).id] == [
            own.id,
            general.id,
        ]
        assert bank.list_keys() == []
        for wrong in (own.token, "my secret", 7):
            with pytest.raises(puzzlemill.InputError) as refusal:
                bank.remove_key(wrong)
            assert str(wrong) not in str(refusal.value)
        with pytest.raises(puzzlemill.InputError, match="role"):
            bank.add_key("admin")


def test_bank_has_the_lists_that_it_uploaded_or_its_jobs_use_until_it_is_deleted(db):
    with Bank(db, "a") as bank, Store.open(db=db) as store:
        job = bank.generate("crossword", 1, words=["cat", "act"], no_wait=True)
        own, other = store.confined_to("a"), store.confined_to("b")
        uploaded = word_lists.store_word_list(own, ["dog", "god"], SpellingOptions()).hash
        bank.add_key("read"), bank.add_key("read", all_banks=True)

        def seen(store):
            listed = word_lists.list_word_lists(store).word_lists
            found = {
                each for each in (job.params["words"], uploaded) if store.stored_word_list(each)
            }
            assert found == {each.hash for each in listed if not each.name}
            return len(found)

        assert [seen(each) for each in (store, own, other)] == [2, 2, 0]
        bank.delete_bank()
        assert [seen(each) for each in (store, own, other)] == [2, 0, 0]
        assert [key.bank for key in bank.list_keys()] == [None]


def test_command_prints_only_the_token(cli):
    token = cli("keys", "add", "--role", "deal", "--bank", "class").stdout.strip()
    (key,) = cli.json("keys", "list", "--json")
    assert (key["role"], key["bank"], "token" in key) == ("deal", "class", False)
    assert server_of(cli.folder / "puzzlemill.db", True)(bearer(token)).json()["default"] == "class"
    assert key["id"] in cli("keys", "remove", key["id"]).stdout


def test_loopback_server_is_open_to_local_programs_only_while_it_has_no_key(tmp_path, bank):
    bank.generate("maze", 1, no_wait=True)
    ask = server_of(tmp_path / "puzzlemill.db", is_beyond_loopback=False)

    def statuses():
        callers = [{}, bearer("left over"), FOREIGN]
        asked = [ask(each, path) for path in ("/api/v1/banks", "/metrics") for each in callers]
        return [each.status_code for each in (*asked, ask(PREFLIGHT, method="OPTIONS"))]

    assert statuses() == [200, 200, 403] * 2 + [403]
    assert "keys add" in ask({}, "/api/v1/keys").json()["detail"]
    key = bank.add_key("read")
    assert statuses() == [401] * 6 + [200]
    answer = ask(FOREIGN | bearer(key.token))
    assert (answer.status_code, answer.headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert ask(FOREIGN, "/healthz").status_code == 200
    bank.remove_key(key.id)
    assert statuses() == [200, 200, 403] * 2 + [403]
    assert ask(bearer(key.token)).status_code == 401


def test_server_beyond_loopback_stays_shut_when_its_last_key_is_removed(tmp_path, bank):
    key = bank.add_key("write", all_banks=True)
    ask = server_of(tmp_path / "puzzlemill.db", is_beyond_loopback=True)
    assert ask(bearer(key.token), f"/api/v1/keys/{key.id}", "DELETE").status_code == 200
    for headers in ({}, bearer(key.token), bearer(""), FOREIGN, {"Host": "localhost"}):
        for path in ("/api/v1/banks", "/api/v1/keys", "/metrics"):
            assert ask(headers, path).status_code == 401


def test_key_lets_a_server_start_beyond_loopback(tmp_path, bank):
    with Store.open(db=tmp_path / "puzzlemill.db") as store:
        with pytest.raises(puzzlemill.InputError, match="keys add"):
            server.require_guard("0.0.0.0", store)
        bank.add_key("read")
        server.require_guard("0.0.0.0", store)


def test_long_poll_ends_when_its_key_is_removed(site, records):
    key, after = (
        site.post("/keys", role="read", bank="mixed"),
        site.get("/banks/mixed/changes")["next"],
    )
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=100)) as poll:
        path = f"/api/v1/banks/mixed/changes?wait=300&after={after}"
        poll.request("GET", path, headers=bearer(key["token"]))
        poll.sock.settimeout(0.5)
        with pytest.raises(TimeoutError):
            poll.sock.recv(1, socket.MSG_PEEK)
        poll.sock.settimeout(100)
        site.http.delete(f"/keys/{key['id']}")
        assert poll.getresponse().status == 401


@pytest.mark.parametrize(
    ("path", "sent"), [("keys", {"role": "write"}), ("banks/mixed/retire", {"kind": "maze"})]
)
def test_request_whose_body_comes_after_its_key_has_gone_is_refused(site, records, path, sent):
    key, body = site.post("/keys", role="write"), json.dumps(sent).encode()
    headers = bearer(key["token"]) | {"Expect": "100-continue", "Content-Length": str(len(body))}
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=100)) as slow:
        slow.request("POST", f"/api/v1/{path}", headers=headers)
        assert slow.sock.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 100"
        site.http.delete(f"/keys/{key['id']}")
        slow.send(body)
        assert slow.getresponse().status == 401
