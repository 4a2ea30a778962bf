"""Checked, replayable mazes, crosswords and snake puzzles, one at a time or by the million.

The names here load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzlemill.api.bank import Bank
    from puzzlemill.api.records import check, draw, make, replay, score
    from puzzlemill.bank.jobs import Job
    from puzzlemill.core.engine import Verdict
    from puzzlemill.core.errors import (
        EngineError,
        InputError,
        InUseError,
        MismatchError,
        NoPuzzleError,
        NotFoundError,
        PuzzlemillError,
        ServiceError,
        TooFewPuzzlesError,
    )
    from puzzlemill.core.record import Record
    from puzzlemill.dispatch.verify import Mismatch
    from puzzlemill.services.exports import Report
    from puzzlemill.services.keys import Key, NewKey
    from puzzlemill.services.sets import PuzzleSet

__version__ = "1.1.0"

_HOMES = {
    "Bank": "api.bank",
    "EngineError": "core.errors",
    "InputError": "core.errors",
    "InUseError": "core.errors",
    "Job": "bank.jobs",
    "Key": "services.keys",
    "Mismatch": "dispatch.verify",
    "MismatchError": "core.errors",
    "NewKey": "services.keys",
    "NoPuzzleError": "core.errors",
    "NotFoundError": "core.errors",
    "PuzzleSet": "services.sets",
    "PuzzlemillError": "core.errors",
    "Record": "core.record",
    "Report": "services.exports",
    "ServiceError": "core.errors",
    "TooFewPuzzlesError": "core.errors",
    "Verdict": "core.engine",
    "check": "api.records",
    "draw": "api.records",
    "make": "api.records",
    "replay": "api.records",
    "score": "api.records",
}

__all__ = [
    "Bank",
    "EngineError",
    "InUseError",
    "InputError",
    "Job",
    "Key",
    "Mismatch",
    "MismatchError",
    "NewKey",
    "NoPuzzleError",
    "NotFoundError",
    "PuzzleSet",
    "PuzzlemillError",
    "Record",
    "Report",
    "ServiceError",
    "TooFewPuzzlesError",
    "Verdict",
    "check",
    "draw",
    "make",
    "replay",
    "score",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
