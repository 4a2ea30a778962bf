"""A file's lines or a sheet's rows as a table of text, before any column has a meaning."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzlemill.core.errors import InputError
from puzzlemill.core.warnings import warn

MAX_SHEET_BYTES = 2**28
MAX_SHEET_CELLS = 30_000_000

_SAMPLE = 500
_DELIMITERS = ",;\t|"
# These part a word from its clue once, and mean nothing more on the rest of the line.
_JOINTS = {
    "colon": r"[:：]",
    "wide": r"[，；]",
    "dash": r"(?<=\S) +[-–—]+ |[—=]+|–(?= )",
    "spaces": r"(?:(?<=\S)(?: {2,}|\u3000)|(?<=[\u4e00-\u9fff]) )(?=[^\s,;|:：，；=–—-])",
}
_SEPARATOR = re.compile(
    "|".join([f"[{_DELIMITERS}]", *(f"(?P<{kind}>{joint})" for kind, joint in _JOINTS.items())])
)
_OPENING = re.compile(r'\s*(?:"(?:[^"]|"")*"|\d+[.)]\s+)?')
_COMMENT = re.compile(rf"#+ |//|#[^{_DELIMITERS}]*$")
_SPREADSHEET_HINT = re.compile(rf'"?sep=([{_DELIMITERS}])"?\n')
# With only a space after it, a word is told from its clue by a change of case.
_WORD_THEN_CLUE = re.compile(r"[^\W\d]\S* -?\d+|(?:[^\sA-Z]+|[^\sa-z]{2,}) [A-Z].*[a-z].*")
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)([0-9]{1,9})"[^>]*[^/]>')


class Line(NamedTuple):
    number: int
    fields: list[str]


class Table(NamedTuple):
    lines: list[Line]
    """Those that are not blank, each without its empty fields at the end."""
    delimiter: str = ""
    """What stood between the fields, where a clue could have been cut at it."""


def text_table(text: str) -> Table:
    hint = _SPREADSHEET_HINT.match(text)
    lines = text.rstrip("\x1a").split("\n")
    if hint:
        lines[0] = ""
    sample = list(
        islice((line for line in lines if line.strip() and not _COMMENT.match(line)), _SAMPLE)
    )
    separator = hint[1] if hint else _separator(sample)
    if separator in _JOINTS or not separator:
        return Table(_kept(_split_once(lines, separator, sample)))
    return Table(_kept(_delimited(lines, separator)), separator)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_table(data: bytes, name: str) -> Table:
    """The fullest sheet of an xlsx, xls or ods workbook."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            _refuse_if_vast(zipfile.ZipFile(io.BytesIO(data)), name)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [workbook.get_sheet_by_name(title) for title in workbook.sheet_names]
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError) as error:
        raise InputError(f"{name} is not a spreadsheet that can be read: {error}.") from None
    fullest = max(sheets, key=lambda sheet: sheet.height)
    if others := [sheet.name for sheet in sheets if sheet.height and sheet is not fullest]:
        warn(f"{name}: reading the sheet {fullest.name}, and not {', '.join(others)}.")
    rows = enumerate(fullest.to_python(skip_empty_area=False), 1)
    return Table(_kept(Line(number, list(map(_cell_text, row))) for number, row in rows))


def _separator(sample: Sequence[str]) -> str:
    """The separator that comes first on most lines, since words seldom hold one."""
    found = [_first_separator(line) for line in sample]
    votes = Counter(match.lastgroup or match[0] for match in found if match)
    if votes.total() == 1 and len(sample) > 2 and found[0] and found[0].lastgroup:
        return ""  # It is a title's, as in "Spelling: week 3".
    return max(votes, key=votes.__getitem__, default="")


def _cut(line: str) -> list[str]:
    """A line in two at its own first separator, since people mix them."""
    cut = _first_separator(line)
    return [line[: cut.start()], line[cut.end() :]] if cut else [line]


def _first_separator(line: str) -> re.Match[str] | None:
    opening = _OPENING.match(line)
    start = opening.end() if opening and "\t" not in opening[0] else 0
    return _SEPARATOR.search(line.rstrip(" "), start)


def _split_once(lines: Sequence[str], joint: str, sample: Sequence[str]) -> Iterator[Line]:
    spaced = 2 * sum(bool(_WORD_THEN_CLUE.fullmatch(line.strip())) for line in sample) > len(sample)
    for number, line in enumerate(lines, 1):
        fields = _cut(line) if joint else [line]
        if spaced and len(fields) == 1:
            fields = line.split(maxsplit=1)
        yield Line(number, [_unquoted(field) for field in fields] if '"' in line else fields)


def _delimited(lines: Sequence[str], delimiter: str) -> Iterator[Line]:
    """As CSV, except that a line whose quotes are not CSV's is taken as it stands."""
    padded = any(f'{delimiter} "' in line or line.startswith(' "') for line in lines[:_SAMPLE])
    done = 0
    while done < len(lines):
        start, rest = done, (lines[index] + "\n" for index in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=padded)
        try:
            for fields in reader:
                is_whole_line = fields == [lines[done]]
                yield Line(done + 1, _cut(lines[done]) if is_whole_line else fields)
                done = start + reader.line_num
        except csv.Error:
            field = rf'(?:^|[{delimiter}])( *"(?:[^"]|"")*" *(?=[{delimiter}]|$)|[^{delimiter}]*)'
            fields = re.findall(field, lines[done])
            done += 1
            yield Line(done, [_unquoted(field) for field in fields])


def _unquoted(field: str) -> str:
    whole = re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', field)
    return whole[1].replace('""', '"') if whole else field


def _kept(lines: Iterator[Line]) -> list[Line]:
    kept = []
    for line in lines:
        while line.fields and not line.fields[-1].strip():
            line.fields.pop()
        if line.fields and not _is_comment(line.fields):
            kept.append(line)
    return kept


def _is_comment(fields: Sequence[str]) -> bool:
    return fields[0][:1] in ("#", "/") and bool(_COMMENT.match(",".join(fields)))


def _cell_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _refuse_if_vast(archive: zipfile.ZipFile, name: str) -> None:
    """A small workbook can unpack to any size, and its reader fills every gap between cells."""
    if sum(part.file_size for part in archive.infolist()) > MAX_SHEET_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {MAX_SHEET_BYTES // 2**20} MB.")
    for part in archive.namelist():
        if part.startswith("xl/worksheets/") and (
            cells := _FILLED_CELL.findall(archive.read(part))
        ):
            letters = max(len(column) for column, _ in cells)
            if 26**letters * max(int(row) for _, row in cells) > MAX_SHEET_CELLS:
                raise InputError(f"{name} has cells too far apart. Keep only the list's columns.")
