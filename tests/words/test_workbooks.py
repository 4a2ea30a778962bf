import datetime
import io
import resource
import zipfile

import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from puzzlemill.core.errors import InputError
from tests.words.files import advice, as_xlsx, clues, read, reading, said, saved, workbook, zipped

PETS = {"cat": "It purrs", "dog": "It barks", "hen": "It clucks"}
ROWS = list(PETS.items())
NOTES = [("Print one sheet for each pupil in the class.",)] * 6
CELL = '<t:table-cell {} o:value-type="string"><x:p>cat</x:p></t:table-cell>'


def ods(rows, manifest=""):
    spaces = {"o": "office", "t": "table", "x": "text"}
    content = f"<o:document-content><o:body><o:spreadsheet><t:table t:name='S'>{rows}</t:table>"
    content += "</o:spreadsheet></o:body></o:document-content>"
    for short, full in spaces.items():
        for before in ("<", "</", " "):
            content = content.replace(f"{before}{short}:", f"{before}{full}:")
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": content,
        }
    )


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_first_visible_sheet_with_a_list_is_read_and_the_others_can_be_named():
    cover = [("Teacher:", "Ms Lee"), ("Class:", "4B"), ("Pets",)]
    marks = [(f"pupil{n}", "private") for n in range(9)]
    book = workbook(Marks=marks, Cover=cover, Notes=NOTES, Pets=ROWS, More=marks)
    book["Marks"].sheet_state, book.active = "hidden", 1
    data = saved(book)
    assert clues(data) == PETS
    assert 'Sheet: "Pets", not "Cover", "Notes", "More".' in said(data)
    assert 'Passed over: hidden sheets ("Marks").' in [f.sentence for f in reading(data).account]
    assert len(clues(data, **advice(data, "sheet"))) == len(clues(data, sheet=1)) == 9
    assert not said(data, sheet="pets")
    with pytest.raises(InputError, match="Did you mean 'Pets'"):
        read(data, sheet="Pests")


def test_cells_that_are_not_text_are_named():
    rows = [("half", 0.5), ("yule", datetime.date(2030, 12, 25)), ("oops", "#N/A"), *ROWS]
    book = workbook(Words=[(), *((None, *row) for row in [("word", "clue"), *rows])])
    book["Words"]["C3"].number_format = "0%"
    told = said(saved(book))
    assert "without their format: C3 as 0.5, C4 as 2030-12-25." in told
    assert "errors such as #N/A: C5." in told


def test_open_document_is_read():
    assert clues(ods(f"<t:table-row>{CELL.format('')}</t:table-row>")) == {"cat": ""}


def encrypted():
    file = io.BytesIO()
    OOXMLFile(io.BytesIO(as_xlsx(ROWS))).encrypt("secret", file)
    return file.getvalue()


def with_part(name, content):
    return zipped(parts_of(as_xlsx(ROWS)) | {name: content})


BAD = {
    "protected by a password": encrypted,
    "password. Save": lambda: ods(
        "", "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data>"
    ),
    "is damaged": lambda: as_xlsx(ROWS)[:-300],
    "damaged, or": lambda: with_part("xl/worksheets/sheet1.xml", "<worksheet><sheetData><row><c"),
    "has no sheet": lambda: with_part("xl/workbook.xml", "<workbook><sheets/></workbook>"),
    "has no words": lambda: as_xlsx([]),
    "is a Word document": lambda: zipped({"word/document.xml": "<w/>"}),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_workbook_is_bad_input(cause):
    with pytest.raises(InputError, match=cause):
        read(BAD[cause]())


def far_cell():
    book = workbook(Words=ROWS)
    book.active["XFD1048576"] = "cat"
    return saved(book)


def repeated_cells():
    cell = CELL.format('t:number-columns-repeated="80"')
    return ods(f'<t:table-row t:number-rows-repeated="900000">{cell}</t:table-row>')


def repeated_string():
    rows = '<row><c t="s"><v>0</v></c></row>' * 90_000
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    strings = f"<sst><si><t>{'a' * 30_000}</t></si></sst>"
    parts = {"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": strings}
    return zipped(parts_of(as_xlsx(ROWS)) | parts)


@pytest.mark.parametrize("make", [far_cell, repeated_cells, repeated_string])
def test_tiny_workbook_that_unfolds_to_gigabytes_is_refused_within_one(make):
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    with pytest.raises(InputError, match="too large to read"):
        read(make())
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss <= max(before, 2**20)  # In KB.
