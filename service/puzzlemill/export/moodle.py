"""Moodle XML, in files small enough to upload.

A file's name holds its first puzzle's position, and a hash of the other things that decide its
content. So repeating an export overwrites that export's files, and no others.
"""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.messages import with_options
from puzzlemill.core.question import Choice, Gap, Gaps, Number
from puzzlemill.core.record import digest_of
from puzzlemill.core.text import escaped, some_of
from puzzlemill.export.context import AddPuzzle, ExportContext, Item, Picture
from puzzlemill.export.markup import feedback_markup, option_markup, question_markup

_OPENING = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
_CLOSING = b"</quiz>\n"
_FILES = "@@PLUGINFILE@@/"

# Cloze answers need two kinds of escape: Moodle does not accept a backslash before ~, and it
# treats a character reference to * as a wildcard.
_CLOZE_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "*#}"} | {sign: f"&#{ord(sign)};" for sign in "~&<>{@"}
)


@contextmanager
def writer(export: ExportContext, folder: Path) -> Iterator[AddPuzzle]:
    files = _SplitFiles(export, folder)
    yield files.add
    files.finish_file()
    if export.final_path:
        _warn_of_overlap(export, folder, export.final_path)


class _SplitFiles:
    """Adds questions to one file until the next would take it past the size allowed."""

    def __init__(self, export: ExportContext, folder: Path) -> None:
        self._export, self._folder = export, folder
        self._room = 1000 * export.options.split_kb - len(_OPENING + _CLOSING)
        self._name, self._category, self._content = "", b"", bytearray()

    def add(self, stored: StoredPuzzle) -> None:
        item = self._export.item(stored)
        category, question = _category(item).encode(), _question(item).encode()
        if len(self._content) + len(category) + len(question) >= self._room:
            self.finish_file()
        if not self._content:
            self._name, self._category = _file_name(self._export, item), b""
        self._content += question if category == self._category else category + question
        self._category = category
        if len(self._content) >= self._room:
            too_large = with_options(" alone is over {split_kb}, so it has a file to itself.")
            self._export.warnings.append(stored.id + too_large)

    def finish_file(self) -> None:
        if self._content:
            (self._folder / self._name).write_bytes(_OPENING + self._content + _CLOSING)
            self._content.clear()


def _warn_of_overlap(export: ExportContext, written: Path, folder: Path) -> None:
    """Warn of older files in `folder` that start among the positions just `written`."""
    earlier = [
        file.name
        for file in sorted(folder.glob(f"moodle-{'[0-9]' * 9}-*.xml"))
        if int(file.name.split("-")[1]) in export.covered and not (written / file.name).exists()
    ]
    if earlier:
        export.warnings.append(
            f"{folder} also has earlier files, which may repeat these: {some_of(earlier)}."
        )


def _file_name(export: ExportContext, first: Item) -> str:
    asked = export.selection.kind, export.selection.difficulty, export.options.question
    further = [*export.selection.where, *filter(None, [export.selection.order])]
    content_hash = digest_of([first.record["bank"], first.ident, *asked, *further])[:8]
    return f"moodle-{first.record['position']:09}-{content_hash}.xml"


def _category(item: Item) -> str:
    """Moodle's pseudo-question that puts all the questions after it in a category."""
    path = f"$course$/top/{item.record['kind']}/{item.record['grade']['difficulty']}"
    return f'<question type="category"><category>{_text(path)}</category></question>\n'


def _question(item: Item) -> str:
    record = item.record
    match item.question.key:
        case Number(value):
            question_type = "numerical"
            key = f'<answer fraction="100">{_text(str(value))}<tolerance>0</tolerance></answer>'
        case Choice(options, right):
            question_type = "multichoice"
            key = (
                "<single>true</single><shuffleanswers>false</shuffleanswers>"
                "<answernumbering>123</answernumbering>"
            ) + "".join(
                f'<answer fraction="{100 if number == right else 0}" format="html">'
                f"{_text(option_markup(option))}</answer>"
                for number, option in enumerate(options, 1)
            )
        case Gaps():
            question_type, key = "cloze", ""
    tags = [record["kind"], record["grade"]["difficulty"], record["puzzle"]["surface"]]
    tags += [record["recipe"]["generator"], "puzzlemill"]
    return (
        f'<question type="{question_type}"><name>{_text(item.title)}</name>'
        f"{_html('questiontext', question_markup(item, _FILES, _gap), item.picture)}"
        f"{_html('generalfeedback', feedback_markup(item, _FILES), item.worked)}"
        f"<idnumber>{item.ident}</idnumber>{key}"
        f"<tags>{''.join(f'<tag>{_text(tag)}</tag>' for tag in tags)}</tags></question>\n"
    )


def _gap(number: int, gap: Gap) -> str:
    spellings = (spelling.translate(_CLOZE_ESCAPES) for spelling in gap.accepted)
    return f"{{1:SA:={'~='.join(spellings)}}}"


def _html(tag: str, markup: str, picture: Picture) -> str:
    data = b64encode(picture.png).decode()
    file = f'<file name="{picture.name}" path="/" encoding="base64">{data}</file>'
    return f'<{tag} format="html">{_text(markup)}{file}</{tag}>'


def _text(text: str) -> str:
    return f"<text>{escaped(text)}</text>"
