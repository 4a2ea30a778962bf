"""Making a book: a PDF for a printer, and a file beside it that maps its numbers to ids."""

import csv
import io
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from puzzlemill.bank import banks as bank_rows
from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.core.documents import located
from puzzlemill.core.errors import DamagedRecordError, InputError, attributed_to
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.sources import users_path
from puzzlemill.core.text import counted
from puzzlemill.export.book.assembly import Assembly, Listed
from puzzlemill.export.book.description import Book as Book
from puzzlemill.export.book.description import Chapter
from puzzlemill.export.destination import opened, path_or_stream
from puzzlemill.export.files import is_stream, require_apart
from puzzlemill.export.printing import MAX_PUZZLES, file_beside
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.typeset import Document, Typesetter
from puzzlemill.services.steps import Progress, Steps
from puzzlemill.services.store import Store


@result
@dataclass(frozen=True)
class MadeBook:
    puzzles: int
    pages: int
    ids_file: str
    """The CSV file that gives each puzzle's number, id, chapter, page and answer's page."""
    warnings: list[MessageText]


@dataclass(frozen=True)
class BookRequest:
    book: Book
    out: Path
    folder: Path | None = None
    """Where the book file is, and so where its font is looked for."""
    is_zipped: bool = False
    """Whether `out` is a zip of the PDF and the file of ids."""

    @classmethod
    def read(
        cls, book: str | os.PathLike[str] | Mapping[str, object], out: str | os.PathLike[str]
    ) -> "BookRequest":
        """From a book file, or from its keys."""
        place = path_or_stream(out)
        if not isinstance(place, Path) or is_stream(place):
            raise InputError("A book is a PDF and a file beside it. Name a file to write.", "out")
        if not isinstance(book, str | os.PathLike):
            return cls(Book.read(book), place)
        file = users_path(book)
        require_apart(place, file, "the book file")
        return cls(Book.read_file(file), place, file.parent)


def make_book(store: Store, bank: str, request: BookRequest) -> Steps[Progress, MadeBook]:
    """`bank` is that of each chapter that names none."""
    book, chooser = request.book, _Chooser(store)
    sources = replace(store.sources, folder=request.folder or store.sources.folder)
    setter = Typesetter(book.font, sources, book.lang)
    chosen = []
    for number, chapter in enumerate(book.chapter, 1):
        store.require_reach(chapter.bank or bank)
        with located(f"chapter {number}"):
            chosen.append(chooser.puzzles_for(chapter, chapter.bank or bank))
    assembly = Assembly(book, setter, chooser.ids)
    for number, (chapter, puzzles) in enumerate(zip(book.chapter, chosen, strict=True), 1):
        with located(f"chapter {number}"):
            for done in assembly.add_chapter(chapter, puzzles):
                yield Progress(done, len(chooser.ids))
    document, listed, warnings = assembly.finish()
    ids_file = _write(store, request, _as_pdf(setter, document), _as_csv(listed))
    return MadeBook(len(listed), len(document.pages), ids_file, [*chooser.warnings, *warnings])


class _Chooser:
    """Chooses each chapter's puzzles, so that none is like one that the book already has."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.ids: set[str] = set()
        self._fingerprints: set[bytes] = set()
        self.warnings: list[str] = []

    def puzzles_for(self, chapter: Chapter, bank: str) -> list[CheckedPuzzle]:
        chosen = list(islice(self._unused(chapter, bank), chapter.count))
        if len(chosen) < (chapter.count or 1):
            wanted = f"count is {chapter.count:,}, but the" if chapter.count else "The"
            raise InputError(
                f"{wanted} bank {bank!r} has {counted(len(chosen), 'puzzle')} to match, apart from "
                "any that are retired or in an earlier chapter. Generate more, or ask for less.",
                "count" if chapter.count else "where",
            )
        return chosen

    def _unused(self, chapter: Chapter, bank: str) -> Iterator[CheckedPuzzle]:
        database = self._store.database
        with attributed_to("bank"):
            snapshot = database.read(bank_rows.get_bank, bank)
        for stored in puzzle_rows.stored_puzzles(database, snapshot, chapter.selection):
            if stored.retired or stored.id in self.ids or stored.fingerprint in self._fingerprints:
                continue
            if len(self.ids) == MAX_PUZZLES:
                raise InputError(
                    f"A book holds at most {MAX_PUZZLES:,} puzzles. Give a smaller count.", "count"
                )
            try:
                checked = CheckedPuzzle(stored.record(), one_of_many=True)
                _ = checked.puzzle
            except DamagedRecordError as error:
                self.warnings.append(error.as_warning)
                continue
            self.ids.add(stored.id)
            self._fingerprints.add(stored.fingerprint)
            yield checked


def _as_pdf(setter: Typesetter, document: Document) -> bytes:
    try:
        return setter.pdf(document)
    except InputError as error:
        # Here `font` is a key of the book, which no front end should spell as a flag.
        raise InputError(str(error.message), error.field) from None


def _as_csv(listed: Sequence[Listed]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([Listed._fields, *listed])
    return text.getvalue().encode()


def _write(store: Store, request: BookRequest, pdf: bytes, ids: bytes) -> str:
    """Write both files, and give the name of the second."""
    out = request.out
    with opened(store.database, out) as file:
        if request.is_zipped:
            with ZipFile(file, "w") as archive:
                for name, content in (("book.pdf", pdf), ("book-ids.csv", ids)):
                    archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
            return "book-ids.csv"
        file.write(pdf)
        file.flush()  # A full disk must fail here, before the old ids are replaced.
        beside = file_beside(out, "-ids.csv")
        with opened(store.database, beside) as ids_file:
            ids_file.write(ids)
    return str(beside)
