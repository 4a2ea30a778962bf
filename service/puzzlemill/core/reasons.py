"""A verdict's reason has two wordings: one for programs, and one for players in each language.

Programs get the released English, which names a square as its record does, "[2, 0]". A player gets
"row 3, column 1", as the page counts. A plug-in's reason is a plain string, which all of them get.
"""

from collections.abc import Callable
from typing import Self, TypeAlias

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.surface import Cell

Phrase: TypeAlias = Callable[[Language], str]

HITS_A_WALL = translatable("Move {number} from {place} hits a wall.")
GOES_OFF_THE_EDGE = translatable("Move {number} from {place} goes off the edge.")
SHORTER_EXISTS = translatable("There is a shorter one.")


class Reason(str):
    """As a string it is the wording for programs, which by default is the players' English."""

    for_players: Phrase

    def __new__(cls, for_players: Phrase, for_programs: str | None = None) -> Self:
        reason = super().__new__(cls, for_programs or for_players(ENGLISH))
        reason.for_players = for_players
        return reason

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A function cannot be pickled, so another process gets the plain string."""
        return str, (str(self),)


def worded(reason: str, language: Language | None) -> str:
    """A plain string: for a player who reads that language or, with none, for a program."""
    return reason.for_players(language) if language and isinstance(reason, Reason) else str(reason)


def square(cell: Cell) -> Phrase:
    row, col = cell
    return lambda language: language.gettext("row {row}, column {col}", row=row + 1, col=col + 1)


def bad_move(sentence: str, number: int, place: Phrase, for_programs: str) -> Reason:
    """`sentence` is a message such as `HITS_A_WALL`."""
    return Reason(
        lambda language: language.gettext(sentence, number=number, place=place(language)),
        for_programs,
    )


def short_of_the_goal(place: Phrase, for_programs: str) -> Reason:
    """`for_programs` is their name for the place."""
    sentence = translatable("The route ends at {place}, not at the goal.")
    return Reason(
        lambda language: language.gettext(sentence, place=place(language)),
        sentence.format(place=for_programs),
    )


def route_length(moves: int, rank: str) -> Reason:
    """For a right route. `rank` is a message such as `SHORTER_EXISTS`."""
    return Reason(
        lambda language: language.sentences(
            language.ngettext(
                "The route takes {count:,} move.", "The route takes {count:,} moves.", moves
            ),
            language.gettext(rank),
        )
    )
