"""The one JSON form of a use case's result, which every front end prints or sends.

A result is a dataclass marked `@result`. Its annotations and attribute docstrings are also its
schema in the OpenAPI description. A later release may add fields, and never drops one.
"""

from dataclasses import make_dataclass
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import (
    ConfigDict,
    Field,
    PlainSerializer,
    SerializationInfo,
    TypeAdapter,
    WithJsonSchema,
    with_config,
)

from puzzlemill.core.messages import OptionStyle, spelt

SCHEMA_REFERENCE = "x-schema"
"""Stands for a `$ref` that pydantic could not resolve. `web.description` replaces it."""

_Value = TypeVar("_Value")

result = with_config(
    ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)
)


def _in_style(message: str, info: SerializationInfo[OptionStyle]) -> str:
    return spelt(message, info.context)


MessageText: TypeAlias = Annotated[str, PlainSerializer(_in_style)]
"""A sentence that may name options, which the front end's style spells."""

InDecimal: TypeAlias = Annotated[int, PlainSerializer(str, return_type=str)]
"""A number that JSON carries as text, since many readers round large numbers."""

Internal: TypeAlias = Annotated[_Value, Field(exclude=True)]
"""A field that is left out of the JSON."""


def described_by(schema: str) -> WithJsonSchema:
    """For a field whose shape the engines define: the name of its schema in the description."""
    return WithJsonSchema({SCHEMA_REFERENCE: schema})


def as_object(shape: type[tuple[Any, ...]]) -> PlainSerializer:
    """For a field that holds a named tuple, which JSON would otherwise carry as a list."""
    named = make_dataclass(shape.__name__, shape.__annotations__.items())
    return PlainSerializer(lambda values: named(*values), return_type=named)


def as_json(value: object, style: OptionStyle) -> Any:
    """A result, or a list of them, as plain JSON values."""
    if isinstance(value, list):
        return [as_json(each, style) for each in value]
    shape: type = type(value)
    return _adapter(shape).dump_python(value, mode="json", context=style)


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
