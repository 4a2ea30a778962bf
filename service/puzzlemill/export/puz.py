"""Across Lite's .puz: one file for each crossword that the format can hold.

It has a flat grid with one byte for each letter. Version 1.3, which every reader knows, is all in
Latin-1. Version 2.0 is in UTF-8, so its clues may be in any script, but its grid only in ASCII.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unicodedata import normalize

import puz

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.plain_crossword import PlainCrossword
from puzzlemill.core.text import printable, some_of
from puzzlemill.export.context import AddPuzzle, ExportContext, SkippedError

_LATIN_1, _UTF_8 = "1.3", "2.0"
# Word processors put these into clues, and they alone are no reason to shut out older readers.
_PLAIN_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑–", "-")
    | {"—": "--", "…": "...", "œ": "oe", "Œ": "Oe", "\u202f": "\u00a0"}
)

_SEAM = "The format puz has no words that cross a seam. Use ipuz."
_SCRIPT = "The format puz has only the letters of Latin-1 in its grid. Use ipuz."
_MIXED = "The format puz cannot have both accents in its grid and text beyond Latin-1. Use ipuz."


@contextmanager
def writer(export: ExportContext, folder: Path) -> Iterator[AddPuzzle]:
    in_utf_8: list[str] = []
    accented: list[str] = []

    def add(stored: StoredPuzzle) -> None:
        checked = export.checked(stored)
        as_plain = checked.engine.as_plain_crossword
        if as_plain is None:
            raise SkippedError(f"The format puz has no {checked.record['kind']}s.")
        title = export.options.title or export.title_of(checked)
        puzzle = _puzzle(as_plain(checked.puzzle, export.language), title)
        (folder / f"{stored.id}.puz").write_bytes(puzzle.tobytes())
        if puzzle.encoding == puz.ENCODING_UTF8:
            in_utf_8.append(stored.id)
        if not puzzle.solution.isascii():
            accented.append(stored.id)

    yield add
    if in_utf_8:
        export.warnings.append(
            "Text beyond Latin-1 needs version 2.0 of puz, which some readers garble. "
            f"It is in: {some_of(in_utf_8)}."
        )
    if accented:
        export.warnings.append(
            "Some puz readers take only A to Z in a grid. There are other letters in: "
            f"{some_of(accented)}."
        )


def _puzzle(crossword: PlainCrossword, title: str) -> puz.Puzzle:
    if crossword.crosses_seam:
        raise SkippedError(_SEAM)
    cells = {
        (row, col): letter or puz.BLACKSQUARE
        for row, letters in enumerate(crossword.solution)
        for col, letter in enumerate(letters)
    }
    solution, given = "".join(cells.values()), set(crossword.given)
    if len(solution) > len(cells) or not _is_latin_1(solution):
        raise SkippedError(_SCRIPT)
    version, texts = _version_and_texts([title, crossword.notes, *crossword.clues])
    if version == _UTF_8 and not solution.isascii():
        raise SkippedError(_MIXED)
    puzzle = puz.Puzzle(version)
    puzzle.title, puzzle.notes, *puzzle.clues = texts
    puzzle.height, puzzle.width = len(crossword.solution), len(crossword.solution[0])
    puzzle.solution = solution
    puzzle.fill = "".join(
        letter if letter == puz.BLACKSQUARE or cell in given else puz.BLANKSQUARE
        for cell, letter in cells.items()
    )
    return puzzle


def _version_and_texts(texts: list[str]) -> tuple[str, list[str]]:
    """The oldest version that can hold the texts, and the texts as it holds them."""
    texts = [normalize("NFC", printable(text)) for text in texts]
    plain = [text.translate(_PLAIN_TYPOGRAPHY) for text in texts]
    return (_LATIN_1, plain) if all(map(_is_latin_1, plain)) else (_UTF_8, texts)


def _is_latin_1(text: str) -> bool:
    return all(ord(character) < 256 for character in text)
