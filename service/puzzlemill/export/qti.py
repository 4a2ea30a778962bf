"""A QTI 2.1 package, with one file for each question."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import BinaryIO

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.question import Choice, Gaps, Number
from puzzlemill.core.text import escaped
from puzzlemill.export import qti_scoring
from puzzlemill.export.context import AddPuzzle, ExportContext, Item
from puzzlemill.export.markup import Markup
from puzzlemill.export.package import XML_DECLARATION, packaged

_IMAGES = "images/"
# QTI has no `style`. This class works in players that are built on Bootstrap.
_MARKUP = Markup(image_attributes='class="img-fluid"')
_NO_MARKS = (
    '<setOutcomeValue identifier="SCORE"><baseValue baseType="float">0</baseValue>'
    "</setOutcomeValue>"
)
_ONE_MARK_IF_RIGHT = (
    '<responseCondition><responseIf><match><variable identifier="RESPONSE"/>'
    '<correct identifier="RESPONSE"/></match><setOutcomeValue identifier="SCORE">'
    '<baseValue baseType="float">1</baseValue></setOutcomeValue></responseIf>'
    f"<responseElse>{_NO_MARKS}</responseElse></responseCondition>"
)


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    with packaged(file, "QTIv2.1 Package", "1.0.0") as package:

        def add(stored: StoredPuzzle) -> None:
            item = export.item(stored)
            files = {f"{item.ident}.xml": _item(item, export.language).encode()}
            files |= {_IMAGES + each.name: each.png for each in (item.picture, item.worked)}
            for name, content in files.items():
                package.add(name, content)
            package.declare(item.ident, "imsqti_item_xmlv2p1", files)

        yield add


def _item(item: Item, language: str) -> str:
    marks, scoring = 1, _ONE_MARK_IF_RIGHT
    match item.question.key:
        case Number(value):
            responses, scoring = _typed({"RESPONSE": qti_scoring.number_key(value)})
            interaction = f"<p>{_text_box('RESPONSE', 6)}</p>"
        case Choice(options, right):
            responses = _response("RESPONSE", "identifier", f"CHOICE_{right}")
            choices = "".join(
                f'<simpleChoice identifier="CHOICE_{number}">{_MARKUP.option(option)}'
                "</simpleChoice>"
                for number, option in enumerate(options, 1)
            )
            interaction = (
                '<choiceInteraction responseIdentifier="RESPONSE" shuffle="false" maxChoices="1">'
                f"{choices}</choiceInteraction>"
            )
        case Gaps(gaps):
            marks, interaction = len(gaps), ""
            responses, scoring = _typed(
                {f"GAP_{number}": qti_scoring.gap_key(gap) for number, gap in enumerate(gaps, 1)}
            )
    # Every gap is one size, since a box as long as its answer's spelling would be a hint.
    picture = _IMAGES + item.picture.name
    body = _MARKUP.question(item, picture, lambda number, gap: _text_box(f"GAP_{number}", 20))
    return (
        f'{XML_DECLARATION}<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" '
        f'identifier="{item.ident}" title="{escaped(item.title)}" xml:lang="{language}" '
        f'adaptive="false" timeDependent="false">{responses}'
        f"{_outcome('SCORE', 0)}{_outcome('MAXSCORE', marks)}"
        '<outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>'
        f"<itemBody>{body}{interaction}</itemBody><responseProcessing>{scoring}"
        '<setOutcomeValue identifier="FEEDBACK"><baseValue baseType="identifier">WORKED</baseValue>'
        "</setOutcomeValue></responseProcessing>"
        '<modalFeedback outcomeIdentifier="FEEDBACK" identifier="WORKED" showHide="show">'
        f"{_MARKUP.feedback(item, _IMAGES + item.worked.name)}</modalFeedback></assessmentItem>\n"
    )


def _typed(keys: Mapping[str, qti_scoring.TypedKey]) -> tuple[str, str]:
    """The declarations of these text boxes, and the rules that give a mark for each."""
    responses = "".join(
        _response(identifier, "string", key.spellings[0], qti_scoring.mapping(key))
        for identifier, key in keys.items()
    )
    return responses, _NO_MARKS + "".join(map(qti_scoring.rule, keys, keys.values()))


def _response(identifier: str, base_type: str, right: str, mapping: str = "") -> str:
    return (
        f'<responseDeclaration identifier="{identifier}" cardinality="single" '
        f'baseType="{base_type}"><correctResponse><value>{escaped(right)}</value>'
        f"</correctResponse>{mapping}</responseDeclaration>"
    )


def _outcome(identifier: str, value: int) -> str:
    return (
        f'<outcomeDeclaration identifier="{identifier}" cardinality="single" baseType="float">'
        f"<defaultValue><value>{value}</value></defaultValue></outcomeDeclaration>"
    )


def _text_box(identifier: str, length: int) -> str:
    return f'<textEntryInteraction responseIdentifier="{identifier}" expectedLength="{length}"/>'
