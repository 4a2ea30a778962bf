"""Looking through a bank: numbered pages of any filter and order, and a puzzle's place in them."""

from dataclasses import dataclass, replace
from typing import Annotated, TypeAlias

from pydantic import Field

from puzzlemill.bank import listing as listings
from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank.banks import BankSnapshot, get_bank
from puzzlemill.bank.listing import Listing
from puzzlemill.core.record import Difficulty
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines import kinds
from puzzlemill.generation.conditions import CHOICES, FIELDS, Condition, has_order
from puzzlemill.generation.measurements import measure_names
from puzzlemill.generation.selection import LAST_POSITION, MAX_VALUES, Filters, Ordered
from puzzlemill.services.puzzles import PuzzleSummary, summaries_of
from puzzlemill.services.store import Store

RETIRED = Condition("retired", "=", (True,))

Position: TypeAlias = Annotated[int, Field(ge=1, le=LAST_POSITION)]


@result
@dataclass(frozen=True)
class FilterField:
    name: str
    kinds: list[str]
    """The kinds of puzzle that have it."""
    has_order: bool
    """Whether it takes `<` and `>`, as well as `=` and `!=`."""
    choices: list[str] | None
    """Its values, unless it is a number or an id."""


class PageRequest(Ordered):
    page: int = Field(1, ge=1, le=2**31, description="One past the end gives the last.")
    at: Position | None = Field(
        None, description="In place of `page`: the page where this position is, or would be."
    )
    limit: int = Field(24, ge=1, le=1000, description="Puzzles a page.")


@result
@dataclass(frozen=True)
class NumberedPage:
    puzzles: list[PuzzleSummary]
    where: list[str]
    """The conditions, in the one spelling of all that mean the same."""
    order: str | None
    page: int
    pages: int
    matching: int
    difficulties: dict[Difficulty, int]
    """How many of each would match, were there no condition on difficulty."""
    identity: str
    """Tells this bank from any that had its name before, once it has a puzzle."""
    warnings: list[MessageText]


@result
@dataclass(frozen=True)
class Neighbours:
    previous: str | None
    """The id of the matching puzzle that the order puts just before."""
    next: str | None
    rank: int | None
    """Its place among the matching puzzles, from 1, if it is one of them."""
    matching: int


@result
@dataclass(frozen=True)
class Matches:
    matching: int
    retired: int
    """How many of those are retired."""
    positions: list[int] | None
    """All of them, unless there are more than a filter could name."""
    size: int
    """The bank's last position. Puzzles that are added later have higher ones."""


def list_fields() -> list[FilterField]:
    """All that `where` and `order` take: the fields of every puzzle, and then the measures."""
    owners = {name: list(kinds()) for name in FIELDS}
    for kind in kinds():
        for name in measure_names(kind):
            if name not in FIELDS:
                owners.setdefault(name, []).append(kind)
    return [
        FilterField(name, having, has_order(name), [*CHOICES[name]()] if name in CHOICES else None)
        for name, having in owners.items()
    ]


def numbered_page(store: Store, bank: str, request: PageRequest) -> NumberedPage:
    read, limit = store.database.read, request.limit
    listing = Listing(read(get_bank, bank), request.conditions, request.order)
    difficulties, matching = _counted(store, listing)
    pages = max(1, -(-matching // limit))
    earlier = request.at and read(listings.size, replace(listing, before=request.at))
    page = min(pages, request.page if earlier is None else earlier // limit + 1)
    start, end = (page - 1) * limit, min(page * limit, matching)
    # A database sorts all that it passes over, so a page is read from the nearer end.
    if start <= matching - end:
        positions = read(listings.positions, listing, limit, start)
    else:
        positions = read(listings.last_positions, listing, end - start, matching - end)
    with collected_warnings() as warnings:
        stored = read(puzzle_rows.read_all, listing.bank, positions)
        puzzles = summaries_of(store, listing.bank, stored)
    identity = f"{listing.bank.id}-{_id_at(store, listing.bank, 1) or ''}"
    return NumberedPage(
        puzzles,
        request.where,
        request.order,
        page,
        pages,
        matching,
        difficulties,
        identity,
        warnings,
    )


def find_neighbours(store: Store, bank: str, ordered: Ordered, position: int) -> Neighbours:
    """The puzzle at `position` need not match: it may have been retired a moment ago."""
    read = store.database.read
    listing = Listing(read(get_bank, bank), ordered.conditions, ordered.order)
    earlier, later = replace(listing, before=position), replace(listing, after=position)
    nearest = read(listings.last_positions, earlier, 1), read(listings.positions, later, 1)
    previous, following = (_id_at(store, listing.bank, *at) if at else None for at in nearest)
    is_listed = read(listings.size, listing.narrowed(Condition("position", "=", (position,))))
    rank = read(listings.size, earlier) + 1 if is_listed else None
    return Neighbours(previous, following, rank, read(listings.size, listing))


def find_matches(store: Store, bank: str, filters: Filters) -> Matches:
    read = store.database.read
    listing = Listing(read(get_bank, bank), filters.conditions)
    matching, retired = read(listings.size, listing), read(listings.size, listing.narrowed(RETIRED))
    positions = [*read(listings.positions, listing)] if matching <= MAX_VALUES else None
    return Matches(matching, retired, positions, listing.bank.size)


def _counted(store: Store, listing: Listing) -> tuple[dict[Difficulty, int], int]:
    """The chart's figures, and from the same scan, how many puzzles match."""
    on_difficulty = [each for each in listing.conditions if each.field == "difficulty"]
    others = [each for each in listing.conditions if each.field != "difficulty"]
    counts = store.database.read(listings.sizes_by_difficulty, Listing(listing.bank, others))
    wanted = [name for name in counts if all(each.holds_for(name) for each in on_difficulty)]
    return counts, sum(counts[name] for name in wanted)


def _id_at(store: Store, bank: BankSnapshot, position: int) -> str | None:
    return store.database.read(puzzle_rows.id_at, bank, position)
