"""What browsers, proxies and download tools expect of any server."""

import hashlib
import mimetypes
from urllib.parse import urljoin

import pytest

from puzzlemill.web import app

pytestmark = pytest.mark.xdist_group("web")


def test_head_gives_the_headers_of_get_and_no_body(site, records):
    puzzle = f"/puzzles/{records['maze']['id']}"
    pages = [site.url + path for path in ("/", "/healthz", "/openapi.json", "/static/base.css")]
    routes = [puzzle, f"{puzzle}/question.png", f"{puzzle}/solution.svg", "/kinds", "/jobs/0"]
    for path in (*pages, *routes, "/banks/mixed/export?format=csv"):
        got, head = site.http.get(path), site.http.head(path)
        assert (head.status_code, head.content) == (got.status_code, b""), path
        for name in ("Content-Type", "Content-Length", "ETag"):
            assert head.headers.get(name) == got.headers.get(name), path
    assert site.http.head(f"{puzzle}/retire").status_code == 405
    assert site.http.put("/kinds").headers["Allow"] == "GET, HEAD"


@pytest.mark.parametrize("format", ["jsonl", "qti", "svg", "pdf"])
def test_broken_download_is_resumed(site, records, format):
    address = f"/banks/mixed/export?format={format}"
    whole = site.http.get(address)
    assert whole.headers["ETag"] == f'"{hashlib.sha256(whole.content).hexdigest()}"'
    for condition in ("If-Range", "If-Match"):
        headers = {"Range": "bytes=100-", condition: whole.headers["ETag"]}
        rest = site.http.get(address, headers=headers)
        assert (rest.status_code, rest.content) == (206, whole.content[100:])


def test_download_of_a_bank_that_has_changed_starts_again(site):
    first, _ = site.fill(kind="maze", count=2, seed=1, bank="resumed")
    address, rest = "/banks/resumed/export?format=csv", {"Range": "bytes=100-"}
    tag = site.http.get(address).headers["ETag"]
    site.post(f"/puzzles/{first['id']}/retire?bank=resumed")
    again = site.http.get(address, headers=rest | {"If-Range": tag})
    assert (again.status_code, again.content) == (200, site.http.get(address).content)
    assert site.http.get(address, headers=rest | {"If-Match": tag}).status_code == 412


def test_description_leads_to_the_routes_under_a_proxys_prefix(site):
    (server,) = site.get(f"{site.url}/openapi.json")["servers"]
    for prefix in ("https://school.example/", "https://school.example/tools/puzzles/"):
        assert urljoin(f"{prefix}openapi.json", server["url"]) == prefix


def test_no_file_of_the_pages_takes_its_type_from_the_system():
    suffixes = {file.suffix for file in app.STATIC.rglob("*") if file.is_file()}
    right = {suffix: mimetypes.guess_type(f"a{suffix}")[0] for suffix in suffixes}
    for suffix in suffixes:
        mimetypes.add_type("text/plain", suffix)
    app._add_pages(app.FastAPI())
    found = {suffix: mimetypes.guess_type(f"a{suffix}")[0] for suffix in suffixes}
    assert found == right | {".js": "text/javascript"}
