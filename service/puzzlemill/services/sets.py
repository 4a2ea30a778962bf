"""Sets, as their owner sees them: making one, listing them, and withdrawing one.

`shared` has what a set's link opens.
"""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, get_args

from pydantic import AfterValidator, Field

from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank import sets as set_rows
from puzzlemill.bank.banks import BankSnapshot, get_bank
from puzzlemill.bank.sets import StoredSet
from puzzlemill.core.errors import InputError, NotFoundError, unknown
from puzzlemill.core.links import is_only_local
from puzzlemill.core.messages import with_options
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.text import counted, printable
from puzzlemill.core.warnings import collected_warnings, warn
from puzzlemill.generation.selection import Selection
from puzzlemill.render.qr import CodeFormat as CodeFormat
from puzzlemill.render.qr import qr_code
from puzzlemill.services.puzzles import StoredPuzzle, intact
from puzzlemill.services.store import Store

MAX_SET = 500
LOCAL_SITE = "http://127.0.0.1:8000"
"""Where `serve` listens unless it is told otherwise."""

_ID_BYTES = 4
_ONLY_LOCAL = (
    "The link works only on this computer, and will not open on pupils' phones. Start the server "
    "on the host 0.0.0.0, with a secret in PUZZLEMILL_TOKEN and with PUZZLEMILL_PUBLIC_URL set to "
    "this computer's address on your network, such as http://192.168.1.20:8000. The same set then "
    "shows a link that works."
)


def _as_a_line(title: str) -> str:
    if printable(title) != title:
        raise ValueError("a title is one line, with no control character")
    return title.strip()


class SetRequest(Selection):
    limit: int | None = Field(
        None, ge=1, description=f"At most this many. A set holds up to {MAX_SET}."
    )
    title: Annotated[str, Field(max_length=200), AfterValidator(_as_a_line)] = Field(
        "", description="What pupils see above the puzzles."
    )
    hints: bool = Field(False, description="Give hints: the next move, a letter or a word.")
    answers: bool = Field(False, description="Show a puzzle's answer to whoever asks.")


@result
@dataclass(frozen=True)
class PuzzleSet:
    id: str
    """It is no secret, and opens nothing."""
    bank: str
    title: str
    link: str | None = field(repr=False)
    """Whoever has it may play the set. It is null once the set is withdrawn, and for a set that
    was loaded from a dump without its secrets."""
    positions: list[int]
    """The positions of its puzzles in the bank, in the set's order."""
    retired: int
    """How many of those have been retired since, and are hidden from pupils."""
    hints: bool
    answers: bool
    created: str
    """In UTC, as ISO 8601."""
    withdrawn: str | None
    """When it was withdrawn, if it was."""
    warnings: list[MessageText]


def add_set(store: Store, bank: str, request: SetRequest, site: str = LOCAL_SITE) -> PuzzleSet:
    """Share the puzzles that are selected now. Links begin with `public_url`, or else `site`."""
    snapshot = store.database.read(get_bank, bank)
    with collected_warnings() as warnings:
        stored = StoredSet(
            id=secrets.token_hex(_ID_BYTES),
            title=request.title,
            positions=_playable_positions(store, snapshot, request),
            hints=request.hints,
            answers=request.answers,
            created=_now(),
        ).with_new_link()
    store.database.write(set_rows.add_set, snapshot, stored)
    made = _described(store, snapshot, stored, site)
    made.warnings[:0] = warnings
    return made


def list_sets(store: Store, bank: str, site: str = LOCAL_SITE) -> list[PuzzleSet]:
    """Oldest first, withdrawn ones too."""
    snapshot = store.database.read(get_bank, bank)
    found = store.database.read(set_rows.sets_of, snapshot)
    return [_described(store, snapshot, stored, site) for stored in found]


def get_set(store: Store, bank: str, id_or_link: str, site: str = LOCAL_SITE) -> PuzzleSet:
    return _described(store, *_named(store, bank, id_or_link), site)


def withdraw_set(store: Store, bank: str, id_or_link: str) -> PuzzleSet:
    """Its link opens nothing from now on. That cannot be undone, and doing it twice is harmless."""
    snapshot, stored = _named(store, bank, id_or_link)
    store.database.write(set_rows.withdraw_set, snapshot, stored.id, _now())
    return get_set(store, bank, stored.id)


def draw_code(shared: PuzzleSet, format: CodeFormat) -> bytes:
    """The QR code of a set's link."""
    if format not in get_args(CodeFormat):
        raise unknown("format of QR code", format, get_args(CodeFormat), "format")
    if shared.link is None:
        cause = "was withdrawn" if shared.withdrawn else "came from a dump without its link"
        raise NotFoundError(f"The set {shared.id} {cause}, so it has no QR code.", "id")
    return qr_code(shared.link, format)


def _playable_positions(store: Store, snapshot: BankSnapshot, request: SetRequest) -> list[int]:
    """The selected puzzles, without those that are retired or damaged."""
    database, playable = store.database, Selection.narrowing(request, "retired=false")
    if database.read(puzzle_rows.holds_more_than, snapshot, playable, MAX_SET):
        advice = with_options("Choose fewer with {where} or {limit}.")
        raise InputError(f"A set holds at most {MAX_SET} puzzles. " + advice, "limit")
    found = puzzle_rows.stored_puzzles(database, snapshot, playable)
    positions = list(intact(found, _position_if_whole))
    if len(positions) != request.limit:
        retired = Selection.narrowing(request, "retired=true")
        if left_out := database.read(
            puzzle_rows.select_positions, snapshot, retired, snapshot.size
        ):
            warn(f"The set leaves out {counted(len(left_out), 'retired puzzle')}.")
    if not positions:
        lack = f"The bank {snapshot.name!r} has no such puzzle that is not retired."
        raise InputError(f"{lack} No set was made.", "where")
    return positions


def _position_if_whole(stored: StoredPuzzle) -> int:
    stored.intact_text()
    return stored.position


def _named(store: Store, bank: str, id_or_link: str) -> tuple[BankSnapshot, StoredSet]:
    """No error repeats what was given, since that may be a secret."""
    snapshot = store.database.read(get_bank, bank)
    address = printable(str(id_or_link)).partition("#")[0].partition("?")[0]
    name = address.strip().rstrip("/").rpartition("/")[2].lower()
    if stored := store.database.read(set_rows.set_with_id, snapshot, name):
        return snapshot, stored
    owner, stored = store.database.read(set_rows.set_with_secret, name) or (None, None)
    if owner and stored and store.reaches(owner.name):
        if owner.id == snapshot.id:
            return snapshot, stored
        raise NotFoundError(f"That set is in the bank {owner.name!r}, not in {bank!r}.", "id")
    raise NotFoundError(
        f"The bank {bank!r} has no set with that id or link. `puzzlemill sets list` lists them.",
        "id",
    )


def _described(store: Store, snapshot: BankSnapshot, stored: StoredSet, site: str) -> PuzzleSet:
    link = stored.secret and f"{store.settings.public_url or site}/s/{stored.secret}"
    shown = store.database.read(set_rows.members, snapshot, stored)
    return PuzzleSet(
        id=stored.id,
        bank=snapshot.name,
        title=stored.title,
        link=link,
        positions=stored.positions,
        retired=len(stored.positions) - len(shown),
        hints=stored.hints,
        answers=stored.answers,
        created=stored.created,
        withdrawn=stored.withdrawn,
        warnings=[_ONLY_LOCAL] if link and is_only_local(link) else [],
    )


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
