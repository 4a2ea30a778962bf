"""Dealing: giving an app puzzles that its player has not seen."""

import secrets
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from puzzlemill.bank import deals
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.generation.selection import Filters
from puzzlemill.services.banks import require_bank
from puzzlemill.services.puzzles import StoredPuzzle, intact
from puzzlemill.services.store import Store

MAX_DEAL = 10_000


def _has_no_control_character(name: str) -> str:
    if any(character < " " for character in name):
        raise ValueError("it has a control character")
    return name


_Name: TypeAlias = Annotated[
    str, Field(min_length=1, max_length=200), AfterValidator(_has_no_control_character)
]


class DealRequest(Filters):
    player: _Name | None = Field(
        None,
        description="Whom the puzzles are for. Without it, only puzzles never dealt to anyone.",
    )
    key: _Name | None = Field(
        None, description="A name for this request. With it, a retry gets the same puzzles."
    )
    count: int = Field(1, ge=1, le=MAX_DEAL, description="How many puzzles.")


@dataclass(frozen=True)
class Dealt:
    lines: list[bytes]
    """The puzzles' export lines, by position."""
    warnings: list[str]


def deal(store: Store, bank: str, request: DealRequest) -> Dealt:
    """Raises `TooFewPuzzlesError`, and deals none, if fewer than the count are left."""
    require_bank(store, bank)
    # Every deal has a key, since its transaction may be retried after a commit that took effect.
    key, player = request.key or secrets.token_hex(), request.player or deals.ANYONE
    hand = store.database.write(deals.deal, bank, player, key, request.count, request)
    with collected_warnings() as warnings:
        lines = list(intact(hand.puzzles, StoredPuzzle.line))
    return Dealt(lines, [*(error.as_warning for error in hand.damaged), *warnings])
