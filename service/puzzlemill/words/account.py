"""The account of how a file was read, which tells its user of every guess and how to correct it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from puzzlemill.core.messages import joined
from puzzlemill.core.results import result
from puzzlemill.core.text import printable

UNNAMED = "The list"
"""What messages call a file that came with no name."""

Topic: TypeAlias = Literal[
    "format",
    "sheet",
    "encoding",
    "separator",
    "title",
    "header",
    "words",
    "clues",
    "scores",
    "passed over",
]

_LONGEST_EXCERPT = 50


class Finding(NamedTuple):
    topic: Topic
    text: str
    advice: str = ""
    """For a guess, a sentence that names the option which settles it."""

    @property
    def sentence(self) -> str:
        return joined(" ", filter(None, [f"{self.topic.capitalize()}: {self.text}.", self.advice]))


@result
@dataclass
class Outline:
    """What a file was found to hold, as far as the reading got, for a form that corrects it."""

    sheets: list[str] | None = None
    """The names of a workbook's sheets, with the hidden ones. Other files have none."""
    sheet: str | None = None
    rows: list[list[str]] = field(default_factory=list)
    """The first few rows of its table, with any title and header. Long cells are cut short."""
    header: bool | None = None
    headings: list[str] = field(default_factory=list)
    """One for each column. It is empty where the column has no heading."""
    word_column: int | None = None
    """Counted from 1, as the other two are."""
    clue_column: int | None = None
    score_column: int | None = None


@dataclass
class Account:
    name: str
    """What messages call the file."""
    outline: Outline = field(default_factory=Outline)
    _findings: list[Finding] = field(default_factory=list)

    def note(self, topic: Topic, text: str, advice: str = "") -> None:
        """Record how something was read. Advice marks it as a guess."""
        self._findings.append(Finding(topic, text, advice))

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._findings, key=lambda finding: get_args(Topic).index(finding.topic))

    @property
    def summary(self) -> str | None:
        """The guesses alone as one warning, if there were any."""
        guesses = [finding.sentence for finding in self.findings if finding.advice]
        name = self.name.lower() if self.name == UNNAMED else self.name
        return joined(" ", [f"Check how {name} was read.", *guesses]) if guesses else None


def excerpt(*cells: str) -> str:
    """The start of some cells, in quotation marks and on one line."""
    return f'"{shortened(*cells)}"'


def shortened(*cells: str) -> str:
    text = printable(" | ".join(filter(None, (cell[:200].strip() for cell in cells))))
    return text[:_LONGEST_EXCERPT] + "…" * (len(text) > _LONGEST_EXCERPT)
