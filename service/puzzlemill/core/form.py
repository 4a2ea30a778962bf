"""How a kind's parameters appear on the page's form.

A parameter's type, limits and default are its model's. What is declared here is only what a form
needs besides: its wording, its place, and which parameters do not go together. All is optional, so
a kind that declares nothing still gets a plain control for each parameter.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from puzzlemill.core.results import result

Place: TypeAlias = Literal["words", "look", "size", "main", "more", "reading"]
"""The form's parts, from the top. `more` is folded away, and `reading` is part of each list."""

Control: TypeAlias = Literal["plain", "tiles", "word list", "grid", "grid or picture"]
"""A `plain` one follows from the parameter's type. A `grid` is rows of text."""


@result
@dataclass(frozen=True)
class Choice:
    label: str
    picture: str | None = None
    """SVG in one colour."""
    excludes: tuple[str, ...] = ()
    """The parameters that are not offered while this is chosen."""


@result
@dataclass(frozen=True)
class Entry:
    """A parameter, a measure or a generator, as the form shows it."""

    label: str = ""
    """Also what messages call it on the page. By default it is made from the name."""
    hint: str | None = None
    """By default the parameter's description."""
    place: Place = "more"
    control: Control = "plain"
    choices: Mapping[str, Choice] = field(default_factory=dict)
    """By value. If there are any, only these are offered."""
    excludes: tuple[str, ...] = ()
    """The parameters that are not offered while this one is set."""
    needs: tuple[str, ...] = ()
    """If there are any, it is offered only while one of these parameters is set."""
    not_for: tuple[str, ...] = ()
    """The generators with which it is not offered."""


@result
@dataclass(frozen=True)
class Form:
    """Each part is by name, in the order in which the form shows it."""

    generators: Mapping[str, Entry] = field(default_factory=dict)
    parameters: Mapping[str, Entry] = field(default_factory=dict)
    measures: Mapping[str, Entry] = field(default_factory=dict)
