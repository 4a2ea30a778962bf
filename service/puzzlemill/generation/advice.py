"""Which setting to change when attempt after attempt is rejected."""

from puzzlemill.core.messages import joined, option, with_options
from puzzlemill.core.record import DIFFICULTIES, Difficulty

FOR_DUPLICATES = with_options(
    "Lower {count}, use a new {bank}, or enlarge {rows} and {cols} (for a crossword, {words})."
)


def for_wrong_difficulty(made: Difficulty, wanted: Difficulty, settings: tuple[str, ...]) -> str:
    """`settings` are those that make a puzzle harder as they grow."""
    change = "Enlarge" if DIFFICULTIES.index(made) < DIFFICULTIES.index(wanted) else "Reduce"
    return (
        f"The last was {made}, not {wanted}. {change} "
        + joined(" or ", map(option, settings))
        + with_options(", or use {difficulty}.", difficulty=made)
    )
