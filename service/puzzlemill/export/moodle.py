"""Moodle XML, in files small enough to upload. Each is named for its first position."""

import logging
from base64 import b64encode
from pathlib import Path

from puzzlemill.core.question import Choice, Gap, Gaps, Number
from puzzlemill.core.text import escaped
from puzzlemill.export.markup import feedback_markup, option_markup, question_markup
from puzzlemill.export.run import Item, Picture, Run

_OPENING = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
_CLOSING = b"</quiz>\n"
_FILES = "@@PLUGINFILE@@/"

_log = logging.getLogger(__name__)


def write(run: Run, folder: Path) -> None:
    room = 1000 * run.options.split_kb - len(_OPENING + _CLOSING)
    first, category, content = 0, b"", bytearray()

    def finish_file() -> None:
        if content:
            (folder / f"moodle-{first:09}.xml").write_bytes(_OPENING + content + _CLOSING)
            content.clear()

    for item in run.items():
        heading, question = _category(item).encode(), _question(item).encode()
        if len(content) + len(heading) + len(question) >= room:
            finish_file()
        if not content:
            first, category = item.record["position"], b""
        content += question if heading == category else heading + question
        category = heading
        if len(content) >= room:
            _log.warning(
                "%s alone is over --split-kb, so it has a file to itself.", item.record["id"]
            )
    finish_file()


def _category(item: Item) -> str:
    """A pseudo-question, which files all those that follow it."""
    path = f"$course$/top/{item.record['kind']}/{item.record['grade']['difficulty']}"
    return f'<question type="category"><category>{_text(path)}</category></question>\n'


def _question(item: Item) -> str:
    record = item.record
    match item.question.key:
        case Number(value):
            form = "numerical"
            key = f'<answer fraction="100">{_text(str(value))}<tolerance>0</tolerance></answer>'
        case Choice(options, right):
            form = "multichoice"
            key = (
                "<single>true</single><shuffleanswers>false</shuffleanswers>"
                "<answernumbering>123</answernumbering>"
            ) + "".join(
                f'<answer fraction="{100 if number == right else 0}" format="html">'
                f"{_text(option_markup(option))}</answer>"
                for number, option in enumerate(options, 1)
            )
        case Gaps():
            form, key = "cloze", ""
    tags = [record["kind"], record["grade"]["difficulty"], record["puzzle"]["surface"]]
    tags += [record["recipe"]["generator"], "puzzlemill"]
    return (
        f'<question type="{form}"><name>{_text(item.title)}</name>'
        f"{_html('questiontext', question_markup(item, _FILES, _gap), item.picture)}"
        f"{_html('generalfeedback', feedback_markup(item, _FILES), item.worked)}"
        f"<idnumber>{item.ident}</idnumber>{key}"
        f"<tags>{''.join(f'<tag>{_text(tag)}</tag>' for tag in tags)}</tags></question>\n"
    )


def _gap(number: int, gap: Gap) -> str:
    return f"{{1:SA:={'~='.join(gap.accepted)}}}"


def _html(tag: str, markup: str, picture: Picture) -> str:
    data = b64encode(picture.png).decode()
    file = f'<file name="{picture.name}" path="/" encoding="base64">{data}</file>'
    return f'<{tag} format="html">{_text(markup)}{file}</{tag}>'


def _text(text: str) -> str:
    return f"<text>{escaped(text)}</text>"
