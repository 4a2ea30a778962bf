"""A book of one selection, described by a few flat options in place of a book file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import Field

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.paper import Wording
from puzzlemill.core.params import Options
from puzzlemill.core.record import DIFFICULTIES, Difficulty
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for
from puzzlemill.export.book.description import Book, Chapter
from puzzlemill.export.context import AddPuzzle, SkippedError
from puzzlemill.export.options import WriterOptions
from puzzlemill.export.printing import Press
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.typeset import Typesetter

NAME = "book"

_TOO_LARGE = "It is too large to be read on a page of this size."


class _OwnOptions(Options):
    chapters: Literal["one", "by-kind", "by-difficulty"] = Field("one", title="Chapters")


def option_schemas() -> dict[str, dict[str, Any]]:
    """The keys of a book and its chapters that suit a form, each with a label."""
    book, chapter, export = Book.schemas(), Chapter.schemas(), WriterOptions.schemas()
    trims = ["5x8", "5.5x8.5", "6x9", "7x10", "8x10", "8.5x11", "a5", "a4"]
    return {
        "title": book["title"] | {"description": "By default, the bank's name."},
        "author": book["author"],
        "trim": book["trim"] | {"title": "Page size", "enum": trims, "description": "In inches."},
        "per_page": chapter["per_page"] | {"title": export["per_page"]["title"], "description": ""},
        **_OwnOptions.schemas(),
        "lang": export["lang"],
        "ink": book["ink"],
        **{name: export[name] for name in ("word_bank", "lengths", "font")},
        **{name: book[name] for name in ("subtitle", "year", "copyright")},
        "isbn": book["isbn"] | {"title": "ISBN"},
    }


class BookForm:
    def __init__(self, bank: str, options: dict[str, Any]) -> None:
        self._keys = {"title": bank, **options}
        self._chapters = _OwnOptions.take(self._keys).chapters
        names = [name for name in ("per_page", "word_bank", "lengths") if name in options]
        self._of_each_chapter = {name: self._keys.pop(name) for name in names}
        self._book = Book.read(self._keys | {"chapter": [self._of_each_chapter]})
        self._held: dict[tuple[str, Difficulty], None] = {}

    @contextmanager
    def rehearsal(self, sources: Sources) -> Iterator[AddPuzzle]:
        """Skips the puzzles for whose size the whole book would be refused."""
        book, (chapter,) = self._book, self._book.chapter
        setter = Typesetter(book.font, sources, book.lang)
        press = Press(setter, book.lang, book.ink, book.page.area)
        wording = Wording(book.lang, chapter.lengths, chapter.word_bank)

        def add(stored: StoredPuzzle) -> None:
            checked = CheckedPuzzle(stored.record(), one_of_many=True)
            if not checked.is_showable:
                raise SkippedError(_TOO_LARGE)
            printed = checked.on_paper(wording)
            if any(
                map(press.is_too_large, (press.puzzle_card(printed), press.answer_card(printed)))
            ):
                raise SkippedError(_TOO_LARGE)
            self._held[checked.engine.kind, checked.record["grade"]["difficulty"]] = None

        yield add

    def keys(self, where: Sequence[str], order: str | None) -> dict[str, Any]:
        """The book's keys, with a chapter for each group of the puzzles that were rehearsed."""
        shared = self._of_each_chapter | {"where": list(where), "order": order}
        return self._keys | {"chapter": [shared | each for each in self._groups()]}

    def _groups(self) -> list[dict[str, str]]:
        language = self._book.lang
        if self._chapters == "by-kind":
            kinds = dict.fromkeys(kind for kind, _ in self._held)
            return [{"kind": each, "title": engine_for(each).title_in(language)} for each in kinds]
        if self._chapters == "by-difficulty":
            held = {difficulty for _, difficulty in self._held}
            return [
                {"difficulty": each, "title": language.difficulty(each).capitalize()}
                for each in DIFFICULTIES
                if each in held
            ]
        return [{}]
