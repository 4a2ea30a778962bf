"""The kinds of puzzle. An engine is loaded when it is first needed.

A bundled kind is a package here that exports an `ENGINE`. A plug-in adds a kind with an entry
point, which each process looks up for itself: the command, its local pool and Celery's workers.
"""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from puzzlemill.core.errors import EngineError, unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from puzzlemill.core.engine import AnyEngine

BUNDLED = ("maze", "crossword", "snake")
ENTRY_POINTS = "puzzlemill.kinds"

# A kind's name is part of commands, ids, queue names and file names.
_NAME = re.compile(r"[a-z][a-z0-9-]*")


def kinds() -> list[str]:
    return [*BUNDLED, *_plugins()]


def engine_for(kind: object) -> "AnyEngine":
    if not isinstance(kind, str) or not (kind in BUNDLED or kind in _plugins()):
        raise unknown("kind", kind, kinds())
    return _load(kind)


@cache
def _plugins() -> "dict[str, list[EntryPoint]]":
    """The plug-ins' entry points, by kind.

    One that claims a bundled kind is ignored, because it would change what stored seeds give.
    """
    from importlib.metadata import entry_points  # It is slow to load and to search.

    claims: dict[str, list[EntryPoint]] = {}
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        if point.name not in BUNDLED:
            claims.setdefault(point.name, []).append(point)
    return claims


@cache
def _load(kind: str) -> "AnyEngine":
    if kind in BUNDLED:
        engine: AnyEngine = import_module(f"{__name__}.{kind}").ENGINE
        return engine
    point, *duplicates = _plugins()[kind]
    try:
        if duplicates:
            raise ValueError(f"{duplicates[0].value} claims it too")
        return _validated(kind, point.load())
    except Exception as error:
        package = point.dist.name if point.dist else point.module
        raise EngineError(
            f"The kind {kind!r} cannot be loaded from {point.value}: {error}. "
            f"Mend or uninstall the package {package}."
        ) from error


def _validated(kind: str, engine: object) -> "AnyEngine":
    from puzzlemill.core.engine import Engine

    if not isinstance(engine, Engine):
        raise TypeError("it is not an Engine")
    if engine.kind != kind:
        raise ValueError(f"its engine's kind is {engine.kind!r}")
    if not _NAME.fullmatch(kind):
        raise ValueError("a kind's name is a small letter and then small letters, digits or -")
    return engine
