"""The kinds of puzzle. Each is a package here that offers an `ENGINE`, loaded when first needed."""

from importlib import import_module
from typing import TYPE_CHECKING

from puzzlemill.core.errors import unknown

if TYPE_CHECKING:
    from puzzlemill.core.engine import AnyEngine

_ENGINES: dict[str, "AnyEngine | None"] = {
    "maze": None,
    "crossword": None,
    "snake": None,
}


def kinds() -> list[str]:
    return list(_ENGINES)


def engine_for(kind: object) -> "AnyEngine":
    if not isinstance(kind, str) or kind not in _ENGINES:
        raise unknown("kind", kind, _ENGINES)
    engine = _ENGINES[kind] or import_module(f"{__name__}.{kind}").ENGINE
    _ENGINES[kind] = engine
    return engine


def register(engine: "AnyEngine") -> None:
    """Add a kind to this process, or replace one."""
    _ENGINES[engine.kind] = engine
