"""The process that opens a workbook: the file comes on standard input, and JSON goes out.

A workbook of one kilobyte can repeat a cell a billion times, and calamine gives every repetition
and every gap its own memory. No look at the file foresees that in all four formats, so calamine
runs here, where the system limits its memory and time and a crash harms nothing.
"""

import io
import json
import resource
import sys
import zipfile
from contextlib import suppress
from importlib import import_module

import msgspec

MAX_MEMORY = 700 * 2**20
MAX_CPU_SECONDS = 20
MAX_CELLS = 6_000_000
MAX_AREA = 30_000_000
MAX_CHARACTERS = 64 * 2**20

TOO_LARGE = 3
"""The exit status for a workbook that passes a limit."""


class SheetRow(msgspec.Struct, array_like=True, gc=False):
    number: int
    cells: list[str]
    formatted: tuple[int, ...]
    """The columns that hold a number, date or truth value."""


class Sheet(msgspec.Struct):
    name: str
    is_visible: bool
    rows: list[SheetRow] | None = None
    """The rows that are not empty, or None if the sheet was not asked for."""


class Workbook(msgspec.Struct):
    sheets: list[Sheet] = []
    fault: str = ""
    """Why calamine could not read the file."""
    is_encrypted: bool = False


def _read(data: bytes, wanted: str) -> Workbook:
    """Read the sheet with the name or number `wanted` or, if that is empty, every visible one."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    sheets = [Sheet(each.name, each.visible == SheetVisibleEnum.Visible) for each in listed]
    by_name = [sheet for sheet in sheets if sheet.name.strip().lower() == wanted.strip().lower()]
    by_number = [sheet for number, sheet in enumerate(sheets, 1) if str(number) == wanted]
    visible = [sheet for sheet in sheets if sheet.is_visible]
    cells = characters = 0
    for sheet in (by_name or by_number) if wanted else visible:
        source, sheet.rows = book.get_sheet_by_name(sheet.name), []
        if not source.end:
            continue
        if (source.end[0] + 1) * (source.end[1] + 1) > MAX_AREA:
            sys.exit(TOO_LARGE)
        for number, values in enumerate(source.iter_rows(), 1):
            if values.count("") == len(values):
                continue
            # calamine leaves out the empty columns on the left, though not the empty rows above.
            row = _row(number, [""] * (source.end[1] + 1 - len(values)) + [*values])
            cells, characters = cells + len(row.cells), characters + sum(map(len, row.cells))
            if cells > MAX_CELLS or characters > MAX_CHARACTERS:
                sys.exit(TOO_LARGE)
            sheet.rows.append(row)
    return Workbook(sheets)


def _row(number: int, values: list[object]) -> SheetRow:
    while values[-1] == "":
        values.pop()
    formatted = tuple(column for column, value in enumerate(values) if not isinstance(value, str))
    for column in formatted:
        if isinstance(value := values[column], float) and value.is_integer():
            values[column] = int(value)
    return SheetRow(number, list(map(str, values)), formatted)


def _is_encrypted(data: bytes) -> bool:
    """calamine reports a password as an unknown format, since it tries each format in turn."""
    with suppress(zipfile.BadZipFile, KeyError):
        return b"encryption-data" in zipfile.ZipFile(io.BytesIO(data)).read("META-INF/manifest.xml")
    return "EncryptedPackage".encode("utf-16-le") in data


def _limit(kind: int, most: int) -> None:
    _, hard = resource.getrlimit(kind)
    most = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(kind, (most, most))


def main() -> None:
    import_module("python_calamine")  # A broken install is not to be blamed on the file.
    _limit(resource.RLIMIT_AS, MAX_MEMORY)
    _limit(resource.RLIMIT_CPU, MAX_CPU_SECONDS)
    _limit(resource.RLIMIT_CORE, 0)
    data = sys.stdin.buffer.read()
    try:
        answer = msgspec.json.encode(_read(data, json.loads(sys.argv[1])))
    except (MemoryError, SystemExit):
        sys.exit(TOO_LARGE)
    except BaseException as error:  # A panic in calamine's Rust is no `Exception`.
        if "limit exceeded" in str(error):
            sys.exit(TOO_LARGE)
        is_encrypted = "password" in str(error).lower() or _is_encrypted(data)
        answer = msgspec.json.encode(Workbook([], str(error) or repr(error), is_encrypted))
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main()
