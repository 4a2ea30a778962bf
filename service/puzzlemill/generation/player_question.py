"""The question that a player's page is built from, be the page served or exported."""

from dataclasses import dataclass
from typing import Annotated, Any

from puzzlemill.core.language import Language
from puzzlemill.core.record import Difficulty
from puzzlemill.core.results import described_by, result
from puzzlemill.generation.checked import CheckedPuzzle


@result
@dataclass(frozen=True)
class PlayerQuestion:
    """What a player sees, which is nothing of the solution or the seed."""

    id: str
    kind: str
    title: str
    difficulty: Difficulty
    retired: bool
    rules: list[str]
    """In short paragraphs of plain text."""
    view: Annotated[dict[str, Any], described_by("View")]
    alt: str
    """The picture in a sentence."""


def question_of(checked: CheckedPuzzle, language: Language) -> PlayerQuestion:
    record = checked.record
    title = checked.engine.title_in(language)
    return PlayerQuestion(
        id=record["id"],
        kind=record["kind"],
        title=title,
        difficulty=record["grade"]["difficulty"],
        retired=record.get("retired", False),
        rules=list(checked.rules(language)),
        view=checked.view,
        alt=checked.description(language) if checked.is_showable else title,
    )
