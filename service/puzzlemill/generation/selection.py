"""Which of a bank's puzzles a request is about, and in what order."""

import shlex
from functools import cached_property
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.params import Options
from puzzlemill.core.record import Difficulty
from puzzlemill.engines import engine_for
from puzzlemill.generation.conditions import Condition, read_field

LAST_POSITION = 2**62
MAX_CONDITIONS = 100
MAX_VALUES = 10_000


def _as_list(where: object) -> object:
    return [] if where is None else [where] if isinstance(where, str) else where


def _in_standard_form(where: list[str]) -> list[str]:
    if len(where) > MAX_CONDITIONS or sum(each.count(",") + 1 for each in where) > MAX_VALUES:
        raise InputError(
            f"A filter has at most {MAX_CONDITIONS} conditions, with {MAX_VALUES:,} values in all."
        )
    return sorted({str(Condition.parse(each)) for each in where})


Where: TypeAlias = Annotated[
    list[str], BeforeValidator(_as_list), AfterValidator(_in_standard_form)
]
"""Conditions that must all hold. Those that mean the same become the same list."""


class Filters(Options):
    kind: str | None = Field(None, description="Only this kind.")
    difficulty: Difficulty | None = Field(None, description="Only this difficulty.")
    where: Where = Field(
        default_factory=list,
        description="Only where a condition holds, such as 'length>=80' or surface=mobius,klein. "
        "May be repeated.",
    )

    @cached_property
    def conditions(self) -> list[Condition]:
        """All that must hold, `kind` and `difficulty` included."""
        named = {"kind": self.kind, "difficulty": self.difficulty}
        equal = [Condition(field, "=", (value,)) for field, value in named.items() if value]
        return [*equal, *map(Condition.parse, self.where)]

    @property
    def as_flags(self) -> str:
        """The filters as text. Databases identify feeds by it, so its form must never change."""
        pairs = [("--kind", self.kind), ("--difficulty", self.difficulty)]
        pairs += [("--where", condition) for condition in self.where]
        return " ".join(shlex.join([flag, value]) for flag, value in pairs if value)

    @field_validator("kind")
    @classmethod
    def _is_a_kind(cls, kind: str | None) -> str | None:
        return None if kind is None else engine_for(kind).kind


class Ordered(Filters):
    order: str | None = Field(
        None, description="A field to sort by, in place of position. -FIELD sorts descending."
    )

    @field_validator("order")
    @classmethod
    def _names_a_field(cls, order: str | None) -> str | None:
        if order is None:
            return None
        name = order.strip().removeprefix("-")
        return order.strip().removesuffix(name) + read_field(name)


class Selection(Ordered):
    after: int = Field(0, ge=0, le=LAST_POSITION, description="Only later positions.")
    limit: int | None = Field(None, ge=0, le=LAST_POSITION, description="At most this many.")

    @classmethod
    def narrowing(cls, filters: Filters, condition: str) -> Self:
        """A user's filters and one condition of ours, which does not count toward their limits."""
        given = filters.model_dump(include=set(cls.model_fields))
        return cls.take(given).model_copy(update={"where": [*filters.where, condition]})

    @model_validator(mode="after")
    def _has_no_cursor_beside_an_order(self) -> Self:
        if self.order and self.after:
            clash = "{after} is a place in the order of position, so it cannot go with {order}."
            raise InputError(with_options(clash), "order")
        return self
