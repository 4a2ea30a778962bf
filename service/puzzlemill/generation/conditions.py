"""The filter language: conditions such as `length>=80` and `surface=mobius,klein`.

Every field is declared here, for every command and route. `bank.selecting` turns a condition into
SQL, and `Condition.holds_for` applies it to a puzzle that is not stored yet.
"""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Self, TypeAlias

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.messages import named
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.core.surface import SURFACES
from puzzlemill.core.text import quoted
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.measurements import measure_names

Value: TypeAlias = int | str | bool

COMPARISONS: Mapping[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_CONDITION = re.compile(r"\s*([^<>=!]*?)\s*(<=|>=|!=|==?|<|>)(.*)", re.DOTALL)
_WHOLE_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]{0,17})")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def _number(text: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(text):
        raise InputError(f"{quoted(text)} is not a whole number, written with no separator.")
    return int(text)


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise InputError(f"{quoted(text)} is neither true nor false.")
    return _TRUTHS[text.lower()]


def _puzzle_id(text: str) -> str:
    if not re.fullmatch("[a-z0-9]{1,64}", text.lower()):
        raise InputError(f"{quoted(text)} is not a puzzle's id.")
    return text.lower()


def _one_of(what: str) -> Callable[[str], str]:
    choices = CHOICES[what]

    def read(text: str) -> str:
        for choice in choices():
            if choice.lower() == text.lower():
                return choice
        raise unknown(what, text[:60], choices())

    return read


def _generator_names() -> list[str]:
    return [*dict.fromkeys(name for kind in kinds() for name in engine_for(kind).generator_names)]


CHOICES: Mapping[str, Callable[[], Collection[str]]] = {
    "kind": kinds,
    "generator": _generator_names,
    "surface": lambda: SURFACES,
    "difficulty": lambda: DIFFICULTIES,
    "retired": lambda: ("true", "false"),
}
"""The values of the fields that have only a few."""

FIELDS: Mapping[str, Callable[[str], Value]] = {
    "position": _number,
    "id": _puzzle_id,
    "job": _number,
    "kind": _one_of("kind"),
    "generator": _one_of("generator"),
    "surface": _one_of("surface"),
    "rows": _number,
    "cols": _number,
    "difficulty": _one_of("difficulty"),
    "score": _number,
    "retired": _truth,
}
"""The fields that every puzzle has, each with its reader of values. Measures are numbers."""


@dataclass(frozen=True)
class Condition:
    field: str
    operator: str
    """`=`, `!=` or one of `COMPARISONS`."""
    values: tuple[Value, ...]
    """The alternatives, in order and without repeats. A comparison has one."""

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = _CONDITION.fullmatch(text)
        if not parts or not parts[1]:
            raise InputError(
                f"{quoted(text)} is no condition. Write a field, one of = != < <= > >=, and a "
                "value, such as length>=80. In a shell, put it in quotes."
            )
        field, sign = read_field(parts[1]), "=" if parts[2] == "==" else parts[2]
        read = FIELDS.get(field, _number)
        is_comparison = sign in COMPARISONS
        if is_comparison and not has_order(field):
            raise InputError(f"{field} has no order, so it takes only = and !=.")
        texts = [parts[3]] if is_comparison else parts[3].split(",")
        try:
            values = sorted({read(each.strip()) for each in texts})
        except InputError as error:
            raise InputError(named(field) + ": " + error.message) from None
        if is_comparison and field == "difficulty":
            return cls(field, "=", _difficulties(sign, values[0]))
        return cls(field, sign, tuple(values))

    def holds_for(self, value: Value | None) -> bool:
        """A puzzle that lacks a measure meets no condition on it."""
        if value is None:
            return False
        if self.operator in COMPARISONS:
            return bool(COMPARISONS[self.operator](value, self.values[0]))
        return (value in self.values) == (self.operator == "=")

    def __str__(self) -> str:
        """One spelling for all that mean the same. Jobs and feeds are identified by it."""
        return self.field + self.operator + ",".join(str(each).lower() for each in self.values)


def has_order(field: str) -> bool:
    """Whether a condition may compare it with `<` and `>`."""
    return FIELDS.get(field, _number) is _number or field == "difficulty"


def read_field(name: str) -> str:
    """A field or measure by a name that a user wrote, in any case and with `-` or `_`."""
    sought = _comparable(name)
    for field in _fields_and_measures():
        if _comparable(field) == sought:
            return field
    known = list(dict.fromkeys(_fields_and_measures()))
    close = "".join(f" Did you mean {each}?" for each in get_close_matches(sought, known, n=1))
    raise InputError(f"There is no field {quoted(name)}.{close} The fields: {', '.join(known)}.")


def _fields_and_measures() -> Iterator[str]:
    """Lazily, since each kind's measures need its engine loaded."""
    yield from FIELDS
    for kind in kinds():
        yield from measure_names(kind)


def _comparable(name: str) -> str:
    return name.strip().lower().replace("-", "_")


def _difficulties(sign: str, bound: Value) -> tuple[Value, ...]:
    ranks: dict[str, int] = {name: rank for rank, name in enumerate(DIFFICULTIES)}
    found = sorted(name for name in ranks if COMPARISONS[sign](ranks[name], ranks[str(bound)]))
    if not found:
        raise InputError(f"No difficulty is {sign} {bound}.")
    return tuple(found)
