"""The errors that users meet. Each is a sentence that names its cause, and has an exit status."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Self

from puzzlemill.core.messages import cleaned


class PuzzlemillError(Exception):
    """Anything that Puzzlemill raises on purpose."""

    exit_status = 1
    warnings: Sequence[str] = ()
    """Those that came before the error, and may explain it."""

    @property
    def message(self) -> str:
        """The sentence with its options intact, for a front end to spell. See `core.messages`."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class InputError(PuzzlemillError, ValueError):
    """The request, or a file that it names, is wrong."""

    exit_status = 2

    def __init__(self, message: str, field: str | None = None) -> None:
        # A file's name may be broken Unicode, which neither pydantic nor JSON can carry.
        super().__init__(cleaned(message, lambda text: text.encode(errors="replace").decode()))
        self.field = field
        """The option or JSON field that caused the error, if a single one did."""


class NotFoundError(InputError):
    """The database has no such bank, job, puzzle or word list."""


class ForbiddenError(InputError):
    """The request's key lacks the role for it, or is tied to another bank."""


class DamagedRecordError(InputError):
    """A record cannot be read, or fails its check. The message may give some of its key away."""

    puzzle_id = ""

    @property
    def as_warning(self) -> str:
        """For a use case that passes the record over, and carries on with the others."""
        advice = "It was passed over. `puzzlemill verify --repair` makes it again from its seed."
        return f"{self.message} {advice}"


class NoPuzzleError(PuzzlemillError):
    """A seed gave no puzzle worth keeping. Jobs count these by `reason`, such as "budget"."""

    def __init__(self, reason: str, explanation: str) -> None:
        super().__init__(explanation)
        self.reason = reason

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (self.reason, self.message)


class TooFewPuzzlesError(PuzzlemillError):
    """A deal asked for more puzzles than are left. None was dealt."""


class InUseError(PuzzlemillError):
    """What was to be removed is still needed. Nothing was removed."""


class MismatchError(PuzzlemillError):
    """A record is not what its recipe makes."""


class EngineError(PuzzlemillError):
    """An engine made something that fails its own check, which is a bug in the engine."""


class ServiceError(PuzzlemillError):
    """The database, the broker or the disk failed."""

    exit_status = 3


@contextmanager
def attributed_to(field: str) -> Iterator[None]:
    """Attribute to this field any `InputError` of the block that names no field of its own."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise


@contextmanager
def reported_as_damage(puzzle_id: str) -> Iterator[None]:
    """Turn any `InputError` of the block into this puzzle's `DamagedRecordError`."""
    try:
        yield
    except InputError as cause:
        error = DamagedRecordError(f"The record {puzzle_id} is damaged. " + cause.message)
        error.puzzle_id = puzzle_id
        raise error from None


def unknown(
    what: str, name: object, choices: Iterable[str], field: str | None = None
) -> InputError:
    """The error for a name that is not among `choices`, with the likeliest one suggested."""
    names = list(choices)
    close = get_close_matches(str(name), names, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
    return InputError(f"There is no {what} {name!r}. {advice}", field)
