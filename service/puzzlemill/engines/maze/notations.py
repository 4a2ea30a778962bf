"""The notations in which programs write a grid, each turned into plain rows of symbols.

They are arrays in Python, NumPy, C or JSON, the maps of the MovingAI benchmarks, and rows below a
line that gives their size.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlemill.core.decoding import unwrapped
from puzzlemill.core.errors import InputError
from puzzlemill.core.warnings import warn
from puzzlemill.engines.maze.symbols import OPEN, WALL, Line, lines_of

_ARRAY_OPENING = re.compile(r"^[ \t]*(?:[\w.\[\]: ]+=\s*)?(?:[\w.]+\(\s*)*([\[{(])", re.MULTILINE)
_ARRAY_CONTENT = re.compile(r"""\s*(?:[\[{("'\d#/]|[Tt]rue|[Ff]alse)""")
_ARRAY_TOKEN = re.compile(r"""["']([^"'\n]*)["']|(?:#|//).*|([\[\]{}()]|[^\s,;"'\[\]{}()]+)""")
_ARRAY_VALUES = {"true": "1", "false": "0"}
_WHOLE_NUMBER = re.compile(r"(-?\d+)(?:\.0*)?(?:[eE][+-]0+)?")

_MOVING_AI_HEADER = re.compile(r"type \w+ height (\d{1,9}) width (\d{1,9}) map")
# Ground and swamp can be crossed. Trees, water and what is out of bounds cannot.
_MOVING_AI_TERRAIN = str.maketrans(".GS@OTW", 3 * OPEN + 4 * WALL)

_SIZE = re.compile(r"\s*(\d{1,4})(?:\s*[\s,;xX×]\s*(\d{1,4}))?[\s,;]*")


class TextGrid(NamedTuple):
    lines: Sequence[Line]
    stated_size: Sequence[int] = ()
    """The sides, in either order, where the file states them."""

    def check_size(self, rows: int, cols: int) -> None:
        """Warn unless the stated size counts the grid's symbols, or the cells among its walls."""
        sizes = [(rows, cols), (rows - 2, cols - 2), (rows // 2, cols // 2)]
        if self.stated_size and set(self.stated_size) not in map(set, sizes):
            stated = "×".join(map(str, self.stated_size))
            warn(f"The file gives its size as {stated}, but its grid is {rows}×{cols}.")


def read_grid_text(text: str) -> TextGrid:
    text = unwrapped(text)
    if (rows := _array_rows(text)) is not None:
        return TextGrid(rows)
    lines = lines_of(text)
    header = " ".join(word for line in lines[:4] for word in line.text[:40].split())
    if size := _MOVING_AI_HEADER.fullmatch(header):
        rows = [Line(number, row.translate(_MOVING_AI_TERRAIN)) for number, row in lines[4:]]
        return TextGrid(rows, [int(size[1]), int(size[2])])
    for place in range(min(2, len(lines) - 1)):
        if sides := _stated_size(lines[place], lines[place + 1 :]):
            return TextGrid([*lines[:place], *lines[place + 1 :]], sides)
        if not re.search(r"[^\W\d]{3}", lines[place].text):
            break  # Only a title may stand above the size.
    return TextGrid(lines)


def _stated_size(line: Line, below: Sequence[Line]) -> list[int]:
    """The numbers of a line such as "4 5". One such as "10 11" could also be a row of cells."""
    if not (size := _SIZE.fullmatch(line.text)):
        return []
    sides = [int(side) for side in size.groups() if side]
    digits, next_digits = (sum(map(str.isdigit, each.text)) for each in (line, below[0]))
    is_plausible = len(below) in sides or bool(re.search("[2-9]", line.text))
    is_a_row = digits == next_digits or (len(sides) == 1 and len(line.text) == len(below[0].text))
    return sides if is_plausible and not is_a_row else []


def _array_rows(text: str) -> list[Line] | None:
    """A row for each innermost pair of brackets or, in an array of strings, for each string."""
    opening = _ARRAY_OPENING.search(text, 0, 2000)
    if not opening or not _ARRAY_CONTENT.match(text, opening.end()):
        return None
    rows: list[Line] = []
    cells: list[str] = []
    depth, number, counted_to = 0, 1, 0
    for token in _ARRAY_TOKEN.finditer(text, opening.start(1)):
        string, bare = token[1], token[2]
        if bare is None and string is None:
            continue  # A comment.
        if depth == 0 and bare != opening[1]:
            if re.search(r"\d\s*,\s*\d", text[token.start() :]):
                warn("What follows the array is passed over, and with it any start or goal there.")
            break
        depth += (bare in ("[", "{", "(")) - (bare in ("]", "}", ")"))
        if bare == "...":
            raise InputError("NumPy has cut this array short with '...'. Write it with savetxt.")
        if bare not in ("[", "{", "(", "]", "}", ")"):
            cells.append(_array_cell(bare) if string is None else string.replace(" ", OPEN))
        if cells and (bare in ("]", "}", ")") or len(string or "") > 1):
            number += text.count("\n", counted_to, token.start())
            rows.append(Line(number, "".join(cells)))
            cells, counted_to = [], token.start()
    return rows if len(rows) > 1 or text.lstrip()[0] in "[{" else None


def _array_cell(value: str) -> str:
    """One symbol. A number of several digits, such as a picture's 255, is a wall like 1."""
    if len(value) > 1 and (whole := _WHOLE_NUMBER.fullmatch(value)):
        return whole[1] if len(whole[1]) == 1 else "1"
    return _ARRAY_VALUES.get(value.lower(), value)
