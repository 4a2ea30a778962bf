"""Taking the pattern of a finished crossword from an Across Lite (.puz), ipuz or xd file.

Only the blocks are taken: with the answers too, there would be nothing left to fill. An ipuz
file's given letters are kept.
"""

import re
from typing import Any

from puzzlemill.core.decoding import decode, unwrapped
from puzzlemill.core.documents import parse_json
from puzzlemill.core.errors import InputError
from puzzlemill.engines.crossword.model import BLOCK
from puzzlemill.engines.crossword.symbols import OPEN

_PUZ_SIGNATURE = b"ACROSS&DOWN\0"
# Offsets from the signature. The solution has one byte for each cell.
_PUZ_WIDTH, _PUZ_HEIGHT, _PUZ_SOLUTION = 0x2A, 0x2B, 0x32
_PUZ_BLOCKS = b".:"  # A diagramless puzzle has the second.

_IPUZ = re.compile(r"\s*(?:ipuz\(\s*)?(\{.*\})\s*\)?\s*", re.DOTALL)
_XD_CLUE_OR_FIELD = re.compile(r"^(?:[AD]\d+\. .* ~ |## Grid\s*$|Title: )", re.MULTILINE | re.I)
_XD_BLOCKS = "#_"  # An underscore is a square outside the grid.


def pattern_in_file(data: bytes, name: str) -> str:
    """A file's pattern as rows of symbols."""
    if (start := data.find(_PUZ_SIGNATURE)) >= 0:
        return _puz_pattern(data[start:], name)
    return pattern_in_text(decode(data, name), name)


def pattern_in_text(text: str, name: str) -> str:
    text = unwrapped(text)
    if ipuz := _IPUZ.fullmatch(text):
        return _ipuz_pattern(parse_json(ipuz[1], name), name)
    return _xd_pattern(text, name) if _XD_CLUE_OR_FIELD.search(text) else text


def _puz_pattern(data: bytes, name: str) -> str:
    cols, rows = data[_PUZ_WIDTH : _PUZ_HEIGHT + 1].ljust(2, b"\0")
    cells = data[_PUZ_SOLUTION:][: rows * cols]
    if not cells or len(cells) < rows * cols:
        raise InputError(f"{name} is a damaged .puz file: it ends before its grid does.")
    symbols = "".join(BLOCK if cell in _PUZ_BLOCKS else OPEN for cell in cells)
    return "\n".join(symbols[start : start + cols] for start in range(0, len(symbols), cols))


def _ipuz_pattern(document: dict[str, Any], name: str) -> str:
    rows, block = document.get("puzzle"), document.get("block", BLOCK)
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise InputError(f'{name} is JSON, but not ipuz: it has no rows under "puzzle".')

    def symbol(square: object) -> str:
        parts = square if isinstance(square, dict) else {"cell": square}
        if isinstance(style := parts.get("style"), dict) and style.get("barred"):
            raise InputError(f"{name} has bars between its cells, and a pattern has only blocks.")
        return BLOCK if parts.get("cell", 0) in (block, None) else str(parts.get("value") or OPEN)

    return "\n".join(" ".join(map(symbol, row)) for row in rows)


def _xd_pattern(text: str, name: str) -> str:
    """The grid is the first paragraph that is only rows of symbols, after fields such as Title."""
    for paragraph in re.split(r"\n\s*\n|^## .*$", text, flags=re.MULTILINE):
        rows = [line.strip() for line in paragraph.strip().splitlines()]
        if rows and not any(re.search(r"[\s:]", row) for row in rows):
            if not any(symbol.isalpha() for symbol in paragraph) or OPEN in paragraph:
                return "\n".join(rows)  # It is a pattern already, under a title.
            return "\n".join(
                "".join(BLOCK if symbol in _XD_BLOCKS else OPEN for symbol in row) for row in rows
            )
    raise InputError(f"{name} looks like an xd file, but has no grid between blank lines.")
