import io
import json

from pypdf import PdfReader

from tests.support.front_ends import unzipped


def test_book_and_worksheets_are_downloaded_as_zips_of_two_files(site):
    ids = site.fill(kind="maze", rows=5, cols=5, count=2, seed=1, bank="printed")
    sent = site.http.post("/banks/printed/book", json={"title": "Sent", "chapter": [{}]})
    files = unzipped(sent.content)
    assert len(PdfReader(io.BytesIO(files["book.pdf"])).pages) == 24
    assert (sent.headers["puzzlemill-pages"], sent.headers["puzzlemill-puzzles"]) == ("24", "2")
    assert "pages for notes" in json.loads(sent.headers["puzzlemill-warnings"])[0]
    assert len(files["book-ids.csv"].splitlines()) == 1 + len(ids)
    sheets = site.http.get("/banks/printed/export", params={"format": "worksheet"})
    assert sorted(unzipped(sheets.content)) == ["worksheet-key.pdf", "worksheet.pdf"]

    def refusal(**keys):
        book = {"title": "Sent", "chapter": [{}]} | keys
        answer = site.http.post("/banks/printed/book", json=book)
        return answer.status_code, answer.json()["field"]

    assert refusal(chapter=[{"count": 3}]) == (422, "count")
    assert refusal(font=__file__) == (422, "font")
