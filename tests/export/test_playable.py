"""What the formats html and scorm write. tests/page plays them."""

import base64
import json
import re
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from lxml import etree, html

from puzzlemill import InputError
from puzzlemill.engines.maze import mark_scheme
from puzzlemill.export.playable import bundle, scorm
from tests.support.banks import CROSSWORDS, MAZES, PETS, fill

pytestmark = pytest.mark.xdist_group("exports")

ADL = "{http://www.adlnet.org/xsd/adlcp_rootv1p2}"


def contents_of(page):
    return json.loads(html.fromstring(page).get_element_by_id("contents").text)


def members(package):
    with ZipFile(package) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("host", ["offline/single.js", "offline/scorm.js"])
def test_the_packed_modules_need_nothing_that_is_not_packed(host):
    sources = {name: unquote(address) for name, address in bundle.modules(host).items()}
    assert "puzzlemill/play/table.js" in sources
    for name, source in sources.items():
        code = re.sub(r"/\*\*.*?\*/|^\s*//.*?$", "", source, flags=re.S | re.M)
        imported = re.findall(r"""\b(?:from|import)\s*\(?["']([^"']+\.js)["']""", code)
        assert set(imported) <= sources.keys(), name
        assert not re.search(r"import\.meta|\bfetch\(|\bimport\((?!\")", code), name


def test_every_style_sheet_of_the_play_page_is_packed_with_those_it_imports(mixed, tmp_path):
    mixed.export(tmp_path, "html", limit=1)
    (file,) = tmp_path.glob("*.html")
    sheets = html.parse(file).xpath("//link[@rel='stylesheet']/@href")
    served = html.fromstring(bundle._read("play.html")).xpath("//link[@rel='stylesheet']")
    assert len(sheets) == len(served) + 1
    source = " ".join(sheets)
    while source != (source := unquote(source)):
        pass  # Each depth of import is quoted once more.
    assert re.findall(r"""(?:url\(|@import )(?!url|"data:|"?#)""", source) == []


def test_neither_answers_nor_seeds_can_be_read_in_the_source(bank, tmp_path):
    fill(bank, {**CROSSWORDS, "count": 1}, {**MAZES, "count": 1, "rows": 12, "cols": 12})
    bank.export(tmp_path / "pages", "html")
    bank.export(tmp_path / "set.zip", "scorm")
    pages = [file.read_bytes() for file in (tmp_path / "pages").iterdir()]
    decoded = [base64.b64decode(contents_of(page)["puzzle"]["scheme"]) for page in pages]
    written = b"".join([*pages, *decoded, *members(tmp_path / "set.zip").values()]).lower()
    crossword, maze = bank
    secrets = [*PETS, maze["solution"]["moves"], *(str(each["recipe"]["seed"]) for each in bank)]
    assert crossword["puzzle"]["placements"][0]["clue"].lower().encode() in written
    assert [secret for secret in secrets if secret.lower().encode() in written] == []


def test_filters_retirements_and_corrections_are_honoured(bank, tmp_path):
    fill(bank, {**CROSSWORDS, "count": 1, "seed": 1, "require_all": True}, {**MAZES, "count": 3})
    crossword, retired, kept, _ = bank
    bank.export(tmp_path / "before.zip", "scorm", where=["position=1,3"])
    bank.retire(retired["id"])
    (tmp_path / "new.csv").write_text("rabbit,It digs\n")
    bank.correct({"parrot": "It squawks"})
    bank.export(tmp_path / "pages", "html", where=["position<=3"], clues=tmp_path / "new.csv")
    bank.export(tmp_path / "set.zip", "scorm", where=["position<=3"])

    assert {file.stem for file in (tmp_path / "pages").iterdir()} == {crossword["id"], kept["id"]}
    page = (tmp_path / "pages" / f"{crossword['id']}.html").read_text()
    assert ("It squawks" in page, "It digs" in page, "It talks" in page) == (True, True, False)
    files = members(tmp_path / "set.zip")
    after = contents_of(files["index.html"])
    before = contents_of(members(tmp_path / "before.zip")["index.html"])
    assert [each["id"] for each in after["puzzles"]] == [crossword["id"], kept["id"]]
    assert b"It squawks" in files[after["puzzles"][0]["script"]]
    # Pupils keep their progress, and no cache keeps the old clue.
    assert after["identity"] == before["identity"]
    assert after["puzzles"][0]["script"] != before["puzzles"][0]["script"]


def test_the_manifest_names_one_activity_and_every_file(mixed, tmp_path):
    title = "R&D <b>]]> 谜题\x07"
    mixed.export(tmp_path / "set.zip", "scorm", title=title, lang="zh")
    files = members(tmp_path / "set.zip")
    manifest = etree.fromstring(files.pop("imsmanifest.xml"))
    (item,), (resource,) = manifest.iterfind(".//{*}item"), manifest.iterfind(".//{*}resource")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert item.findtext("{*}title") == title.replace("\x07", " ")
    assert item.get("identifierref") == resource.get("identifier")
    assert (resource.get(f"{ADL}scormtype"), resource.get("href")) == ("sco", "index.html")
    assert sorted(file.get("href") for file in resource) == sorted(files)
    assert len(files) == len(mixed) + 1
    assert all(content.isascii() for content in files.values())


def test_a_set_past_the_limit_is_refused_and_nothing_is_written(bank, tmp_path):
    fill(bank, {**MAZES, "count": scorm.MAX_PUZZLES + 1})
    with pytest.raises(InputError, match=r"at most 1,000 puzzles.*in parts, with limit and after"):
        bank.export(tmp_path / "out" / "set.zip", "scorm")
    assert list((tmp_path / "out").iterdir()) == []
    bank.retire(where=["position=1"])
    assert bank.export(tmp_path / "out" / "set.zip", "scorm").exported == scorm.MAX_PUZZLES


def test_a_maze_that_has_no_board_is_skipped(bank, tmp_path, monkeypatch):
    monkeypatch.setattr(mark_scheme, "MAX_OUTLINED_CELLS", 30)
    fill(bank, {**MAZES, "count": 1, "tiling": "hex"}, {**MAZES, "count": 1})
    report = bank.export(tmp_path / "pages", "html")
    assert report.exported == 1
    assert list(report.skipped) == ["Only a square maze can be played with over 30 cells."]
