"""Following a bank: its changes, in order, from a cursor."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from puzzlemill.bank.banks import get_bank
from puzzlemill.bank.changes import Change, Cursor, read_changes
from puzzlemill.bank.changes import ChangeType as ChangeType
from puzzlemill.core.errors import DamagedRecordError
from puzzlemill.core.params import Options
from puzzlemill.generation.selection import LAST_POSITION
from puzzlemill.services.store import Store

_PAGE = 1000


class ChangesOptions(Options):
    after: str = Field("0", description="The cursor of the last change that was read.")
    limit: int | None = Field(None, ge=0, le=LAST_POSITION, description="At most this many.")


@dataclass(frozen=True)
class ChangePage:
    lines: list[bytes]
    """JSON objects of `cursor`, `type` and `puzzle`. An empty page is the last for now."""
    next: str
    """The `after` of the next page."""
    warnings: list[str]


def page_of_changes(store: Store, bank: str, after: str, most: int) -> ChangePage:
    """Up to `most` changes, or fewer if they are large. Those of damaged puzzles are left out."""
    cursor, lines, warnings = Cursor.parse(after), list[bytes](), []
    while not lines:
        snapshot = store.database.read(get_bank, bank)
        changes, following = store.database.read(read_changes, snapshot, cursor, most)
        if following == cursor:
            break
        cursor = following
        for change in changes:
            try:
                lines.append(_line(change))
            except DamagedRecordError as error:
                warnings.append(error.as_warning)
    return ChangePage(lines, str(cursor), warnings)


def all_changes(store: Store, bank: str, options: ChangesOptions) -> Iterator[ChangePage]:
    """Page after page, until the end of the log or the limit."""
    after, left = options.after, LAST_POSITION if options.limit is None else options.limit
    while True:
        page = page_of_changes(store, bank, after, min(left, _PAGE))
        yield page
        after, left = page.next, left - len(page.lines)
        if not page.lines or not left:
            return


def _line(change: Change) -> bytes:
    """The stored text is passed on as it is, since parsing it would be most of the cost."""
    opening = f'{{"cursor":"{change.cursor}","type":"{change.type}","puzzle":'
    return opening.encode() + change.puzzle.line().rstrip() + b"}\n"
