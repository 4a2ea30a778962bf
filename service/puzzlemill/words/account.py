"""The account of how a file was read, which tells its user of every guess and how to correct it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from puzzlemill.core.messages import joined
from puzzlemill.core.text import printable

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


@dataclass
class Account:
    name: str
    """What messages call the file."""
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
        return joined(" ", [f"Check how {self.name} was read.", *guesses]) if guesses else None


def excerpt(*cells: str) -> str:
    """The start of some cells, in quotation marks and on one line."""
    text = printable(" | ".join(filter(None, (cell[:200].strip() for cell in cells))))
    return f'"{text[:_LONGEST_EXCERPT]}{"…" * (len(text) > _LONGEST_EXCERPT)}"'
