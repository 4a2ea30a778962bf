import re
import shutil
from collections import Counter

import pypdf
import pytest
from PIL import Image

from puzzlemill import InputError
from tests.export.proofs import Proof

pytestmark = pytest.mark.xdist_group("exports")

TITLE = '#import "x" <b>& $a$ *b* // ]]>'


def pages_of(path):
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def test_booklet_has_its_title_every_clue_and_each_id_twice(mixed, records, tmp_path):
    mixed.export(tmp_path / "book.pdf", "pdf", title=TITLE, paper="Letter")
    reader, pages = pypdf.PdfReader(tmp_path / "book.pdf"), pages_of(tmp_path / "book.pdf")
    text = squeezed("".join(pages))
    assert list(reader.pages[0].mediabox) == [0, 0, 612, 792]
    assert reader.metadata.title == TITLE
    assert squeezed(TITLE) in squeezed(pages[0])
    assert re.findall("|".join(records), text) == [*records, *records]
    feet = [page.lines()[0] for page in Proof(tmp_path / "book.pdf").pages[1:]]
    assert feet == [str(number) for number in range(2, len(pages) + 1)]
    assert not [image for page in reader.pages for image in page.images]
    for record in records.values():
        for placement in record["puzzle"].get("placements", []):
            assert squeezed(placement["clue"]) in text


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_pages_hold_as_many_puzzles_as_were_asked_for(bank, tmp_path, per_page):
    bank.generate("maze", 12, seed=1)
    bank.export(tmp_path / "book.pdf", "pdf", per_page=per_page)
    held = [len(re.findall("m[0-9a-f]{20}", page)) for page in pages_of(tmp_path / "book.pdf")]
    assert held == [0, 0, *[per_page] * (12 // per_page), 6, 6]


def test_long_clues_get_more_room_and_stay_within_the_margins(bank, tmp_path):
    words = {f"ab{a}{b}": f"{'lengthy ' * 100}{'x' * 150} end" for a in "cdef" for b in "abcd"}
    bank.generate("crossword", 1, seed=1, words=words, require_all=True)
    bank.export(tmp_path / "book.pdf", "pdf", per_page=6)
    seen = Counter()

    def note(text, page_matrix, text_matrix, font, size):
        x, y = (
            page_matrix[n]
            + text_matrix[4] * page_matrix[n - 4]
            + text_matrix[5] * page_matrix[n - 2]
            for n in (4, 5)
        )
        if "lengthy" in text or "xx" in text:
            assert 40 < x < 550
            assert 45 < y < 800
            seen.update(lengthy=text.count("lengthy"))

    for page in pypdf.PdfReader(tmp_path / "book.pdf").pages:
        page.extract_text(visitor_text=note)
    assert seen["lengthy"] == 100 * len(words)
    assert (
        max(
            len(line.replace("\u200b", ""))
            for page in pages_of(tmp_path / "book.pdf")[2:]
            for line in page.splitlines()
        )
        < 90
    )


@pytest.mark.parametrize("form", ["pdf", "png"])
def test_missing_glyph_is_an_error_that_says_what_to_install(bank, tmp_path, form):
    bank.generate("crossword", 1, words={"cat": "\U0010fffd", "tack": "Pin"})
    with pytest.raises(InputError, match=r"U\+10FFFD.*Install .* or export with font"):
        bank.export(tmp_path / "out" / "it", form)
    assert list((tmp_path / "out").iterdir()) == []


def test_chinese_prints_with_an_installed_font_or_a_named_file(bank, tmp_path, chinese_font):
    bank.generate("crossword", 1, seed=1, words={"一心一意": "形容专注", "三心二意": "形容犹豫"})
    for font in (None, shutil.copy(chinese_font, tmp_path)):
        bank.export(tmp_path / "book.pdf", "pdf", lang="zh", font=font and str(font))
        text = squeezed("".join(pages_of(tmp_path / "book.pdf")))
        assert all(words in text for words in ("谜题集", "形容专注", "答案"))
    with pytest.raises(InputError, match="is not a font"):
        bank.export(tmp_path / "book.pdf", "pdf", font=__file__)


def test_pictures_are_one_file_a_puzzle_with_or_without_its_solution(mixed, records, tmp_path):
    for form in ("svg", "png"):
        for solution in (False, True):
            mixed.export(tmp_path, form, solution=solution, limit=2)
    ids = list(records)[:2]
    ends = [f"{solved}.{form}" for solved in ("", "-solution") for form in ("svg", "png")]
    files = [tmp_path / f"{puzzle_id}{end}" for puzzle_id in ids for end in ends]
    assert sorted(tmp_path.iterdir()) == sorted(files)
    assert len({file.read_bytes() for file in files}) == len(files)
    with Image.open(files[1]) as picture:
        assert min(picture.size) > 500
