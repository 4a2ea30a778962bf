"""A question bank for Canvas, in its dialect of QTI 1.2."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.question import Choice, Gap, Gaps, Number
from puzzlemill.core.text import escaped
from puzzlemill.export.context import AddPuzzle, ExportContext, Item, SkippedError
from puzzlemill.export.markup import Markup
from puzzlemill.export.package import XML_DECLARATION, packaged

# Canvas replaces a longer question with an error message. It measures the text after rewriting
# the picture's URL, so room is left for that URL to grow.
MAX_TEXT = 16_384
_URL_ROOM = 300

_IMAGES = "images/"
_FILES = f"$IMS-CC-FILEBASE$/{_IMAGES}"
_MARKUP = Markup(image_attributes='style="max-width: 100%"')
_TOO_LONG = f"Canvas takes no question of over {MAX_TEXT:,} characters."


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    with packaged(file, "IMS Content", "1.1.3") as package, tempfile.TemporaryFile() as items:
        title = export.options.title

        def add(stored: StoredPuzzle) -> None:
            nonlocal title
            item = export.item(stored)
            text = _MARKUP.question(item, _FILES + item.picture.name, partial(_bracketed, item))
            if len(text) + _URL_ROOM > MAX_TEXT:
                raise SkippedError(_TOO_LONG)
            title = title or item.record["bank"]
            items.write(_item(item, text).encode())
            for picture in (item.picture, item.worked):
                package.add(_IMAGES + picture.name, picture.png)
                package.declare(f"image-{picture.name}", "webcontent", [_IMAGES + picture.name])

        yield add
        if title and items.tell():
            # Derived from the title, so that later exports add to the same Canvas bank.
            ident = f"bank-{hashlib.sha256(title.encode()).hexdigest()[:20]}"
            opening = (
                f"{XML_DECLARATION}<questestinterop "
                'xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
                f'<objectbank ident="{ident}">{_metadata(bank_title=title)}\n'
            )
            package.add(
                f"{ident}.xml", opening.encode(), items, b"</objectbank></questestinterop>\n"
            )
            package.declare(ident, "imsqti_xmlv1p2", [f"{ident}.xml"])


def _item(item: Item, text: str) -> str:
    points = 1
    match item.question.key:
        case Number(value):
            question_type = "numerical_question"
            responses = (
                '<response_str ident="response1" rcardinality="Single"><render_fib '
                'fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>'
            )
            bounds = "".join(_comparison(name, "response1", value) for name in ("vargte", "varlte"))
            exact = f"<or>{_comparison('varequal', 'response1', value)}<and>{bounds}</and></or>"
            scoring = _award(exact, "Set", "100")
        case Choice(options, right):
            question_type = "multiple_choice_question"
            labels = (_material(_MARKUP.option(option), "html") for option in options)
            responses = _choices("response1", "", labels)
            scoring = _award(
                _comparison("varequal", "response1", f"response1_{right}"), "Set", "100"
            )
        case Gaps(gaps):
            question_type, points, responses, scoring = (
                "fill_in_multiple_blanks_question",
                len(gaps),
                "",
                "",
            )
            for number, gap in enumerate(gaps, 1):
                name = _blank(item, number)
                ident, spellings = f"response_{name}", range(1, len(gap.accepted) + 1)
                labels = (_material(spelling, "plain") for spelling in gap.accepted)
                responses += _choices(ident, _material(name, "plain"), labels)
                tests = "".join(_comparison("varequal", ident, f"{ident}_{n}") for n in spellings)
                any_spelling = f"<or>{tests}</or>" if len(spellings) > 1 else tests
                scoring += _award(any_spelling, "Add", f"{100 / points:.6f}")
    feedback = _MARKUP.feedback(item, _FILES + item.worked.name)
    return (
        f'<item ident="{item.ident}" title="{escaped(item.title)}"><itemmetadata>'
        f"{_metadata(question_type=question_type, points_possible=str(points))}</itemmetadata>"
        f"<presentation>{_material(text, 'html')}{responses}</presentation>"
        '<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" '
        'maxvalue="100"/></outcomes><respcondition continue="Yes"><conditionvar><other/>'
        '</conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/>'
        f'</respcondition>{scoring}</resprocessing><itemfeedback ident="general_fb"><flow_mat>'
        f"{_material(feedback, 'html')}</flow_mat></itemfeedback></item>\n"
    )


def _bracketed(item: Item, number: int, gap: Gap) -> str:
    return f"[{_blank(item, number)}]"


def _blank(item: Item, number: int) -> str:
    """A name for a blank that no clue contains.

    Canvas may unescape the brackets in a clue, and would then take "[name]" there for the blank.
    """
    return f"{item.record['id'][:9]}x{number}"


def _choices(ident: str, heading: str, labels: Iterable[str]) -> str:
    listed = "".join(
        f'<response_label ident="{ident}_{number}">{label}</response_label>'
        for number, label in enumerate(labels, 1)
    )
    return (
        f'<response_lid ident="{ident}" rcardinality="Single">{heading}'
        f"<render_choice>{listed}</render_choice></response_lid>"
    )


def _comparison(comparison: str, response: str, value: object) -> str:
    return f'<{comparison} respident="{response}">{value}</{comparison}>'


def _award(condition: str, action: str, percent: str) -> str:
    return (
        f'<respcondition continue="{"Yes" if action == "Add" else "No"}"><conditionvar>{condition}'
        f'</conditionvar><setvar varname="SCORE" action="{action}">{percent}</setvar>'
        "</respcondition>"
    )


def _material(text: str, subtype: str) -> str:
    return f'<material><mattext texttype="text/{subtype}">{escaped(text)}</mattext></material>'


def _metadata(**fields: str) -> str:
    listed = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel>"
        f"<fieldentry>{escaped(value)}</fieldentry></qtimetadatafield>"
        for label, value in fields.items()
    )
    return f"<qtimetadata>{listed}</qtimetadata>"
