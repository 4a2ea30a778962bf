"""Moodle XML, in files small enough to upload.

A file's name holds its first puzzle's position, and a hash of that puzzle's question and of the
selection. So repeating an export overwrites that export's files, and no others.
"""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.messages import with_options
from puzzlemill.core.question import Choice, Gap, Gaps, Number
from puzzlemill.core.record import digest_of
from puzzlemill.core.text import printable, some_of
from puzzlemill.export.context import AddPuzzle, ExportContext, Item
from puzzlemill.export.markup import Markup

_OPENING = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
_CLOSING = b"</quiz>\n"
# Moodle's filters turn (n) into an emoticon and an address into a link, except in `nolink`.
_MARKUP = Markup(image_attributes='class="img-fluid"', unfiltered_class="nolink")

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
                f"{_text(_MARKUP.option(option))}</answer>"
                for number, option in enumerate(options, 1)
            )
        case Gaps():
            question_type, key = "cloze", ""
    tags = [record["kind"], record["grade"]["difficulty"], record["puzzle"]["surface"]]
    tags += [record["recipe"]["generator"], "puzzlemill"]
    return (
        f'<question type="{question_type}"><name>{_text(item.title)}</name>'
        f"{_question_text(item)}{_feedback(item)}<idnumber>{item.ident}</idnumber>{key}"
        f"<tags>{''.join(f'<tag>{_text(tag)}</tag>' for tag in tags)}</tags></question>\n"
    )


def _question_text(item: Item) -> str:
    """Its picture is an attached file, which every Moodle shows, however it cleans HTML."""
    name, data = item.picture.name, b64encode(item.picture.png).decode()
    markup = _MARKUP.question(item, f"@@PLUGINFILE@@/{name}", _gap)
    file = f'<file name="{name}" path="/" encoding="base64">{data}</file>'
    return f'<questiontext format="html">{_html(markup)}{file}</questiontext>'


def _feedback(item: Item) -> str:
    """Its picture is part of the text, since each attached one uses up a draft area on import.

    A user has only 50 of those, and can upload nothing more until some are freed.
    """
    address = f"data:image/png;base64,{b64encode(item.worked.png).decode()}"
    markup = _MARKUP.feedback(item, address)
    return f'<generalfeedback format="html">{_html(markup)}</generalfeedback>'


def _gap(number: int, gap: Gap) -> str:
    # Feedback shows the first spelling, and would show the backslash that escapes a star.
    spellings = sorted(gap.accepted, key=lambda spelling: "*" in spelling)
    return f"{{1:SA:={'~='.join(each.translate(_CLOZE_ESCAPES) for each in spellings)}}}"


def _html(markup: str) -> str:
    """The class breaks a word that is wider than a phone, such as an address or a run of moves."""
    return _text(f'<div class="text-break">{markup}</div>')


def _text(text: str) -> str:
    """Outside CDATA, Moodle's parser drops a space between two entities or non-ASCII letters."""
    content = printable(text).replace("]]>", "]]]]><![CDATA[>")
    return f"<text><![CDATA[{content}]]></text>"
