"""Moodle XML, in files small enough to upload.

A file's name holds its first puzzle's position, and a hash of the other things that decide its
content. So repeating an export overwrites that export's files, and no others.
"""

from base64 import b64encode
from pathlib import Path

from puzzlemill.core.messages import option
from puzzlemill.core.question import Choice, Gap, Gaps, Number
from puzzlemill.core.record import digest_of
from puzzlemill.core.text import escaped, some_of
from puzzlemill.core.warnings import warn
from puzzlemill.export.context import ExportContext, Item, Picture
from puzzlemill.export.markup import feedback_markup, option_markup, question_markup

_OPENING = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
_CLOSING = b"</quiz>\n"
_FILES = "@@PLUGINFILE@@/"

# Cloze answers need two kinds of escape: Moodle does not accept a backslash before ~, and it
# treats a character reference to * as a wildcard.
_CLOZE_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "*#}"} | {sign: f"&#{ord(sign)};" for sign in "~&<>{@"}
)


def write(export: ExportContext, folder: Path) -> None:
    room = 1000 * export.options.split_kb - len(_OPENING + _CLOSING)
    name, category, content = "", b"", bytearray()

    def finish_file() -> None:
        if content:
            (folder / name).write_bytes(_OPENING + content + _CLOSING)
            content.clear()

    for item in export.items():
        heading, question = _category(item).encode(), _question(item).encode()
        if len(content) + len(heading) + len(question) >= room:
            finish_file()
        if not content:
            name, category = _file_name(export, item), b""
        content += question if heading == category else heading + question
        category = heading
        if len(content) >= room:
            too_large = f"{item.record['id']} alone is over " + option("split_kb")
            warn(too_large + ", so it has a file to itself.")
    finish_file()


def warn_of_overlap(export: ExportContext, written: Path, folder: Path) -> None:
    """Warn of older files in `folder` that start among the positions just `written`."""
    covered = range(export.selection.after + 1, export.report.next + 1)
    earlier = [
        file.name
        for file in sorted(folder.glob(f"moodle-{'[0-9]' * 9}-*.xml"))
        if int(file.name.split("-")[1]) in covered and not (written / file.name).exists()
    ]
    if earlier:
        warn(f"{folder} also has earlier files, which may repeat these: {some_of(earlier)}.")


def _file_name(export: ExportContext, first: Item) -> str:
    asked = export.selection.kind, export.selection.difficulty, export.options.question
    content_hash = digest_of([first.record["bank"], first.ident, *asked])[:8]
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
