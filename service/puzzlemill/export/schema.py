"""The JSON Schema of a record, made from the types that records are read with."""

from types import UnionType
from typing import Any, get_args

import msgspec

from puzzlemill.core.record import FORMAT, Record
from puzzlemill.engines import engine_for, kinds


def record_schema() -> dict[str, Any]:
    """The schema allows unknown fields, since a later release may add some."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Puzzlemill record",
        "$ref": "#/$defs/Record",
        "$defs": record_schemas("#/$defs/"),
    }


def record_schemas(ref_prefix: str) -> dict[str, Any]:
    """The schemas of `Record` and its parts, by name. `ref_prefix` begins each `$ref`."""
    schemas: dict[str, Any] = {}

    def of_kind(kind: str) -> dict[str, Any]:
        puzzle, solution = (
            add_schema(schemas, ref_prefix, shape, kind) for shape in engine_for(kind).shapes
        )
        return {"properties": {"kind": {"const": kind}, "puzzle": puzzle, "solution": solution}}

    add_schema(schemas, ref_prefix, Record)
    fields = schemas["Record"]["properties"]
    fields["format"]["const"] = FORMAT
    fields["id"]["pattern"] = "^[a-z][0-9a-f]{20}$"
    fields["digest"]["pattern"] = "^[0-9a-f]{64}$"
    schemas["Recipe"]["properties"]["seed"]["pattern"] = "^[0-9]{1,19}$"
    schemas["Record"]["oneOf"] = list(map(of_kind, kinds()))
    return schemas


def add_schema(
    schemas: dict[str, Any], ref_prefix: str, shape: type | UnionType, kind: str = ""
) -> dict[str, Any]:
    """Add a type and its parts to `schemas`, named `kind.Name`. Returns a `$ref` to the type."""
    if isinstance(shape, UnionType):
        return {"oneOf": [add_schema(schemas, ref_prefix, each, kind) for each in get_args(shape)]}
    prefix = kind and f"{kind}."
    (schema,), named = msgspec.json.schema_components(
        [shape], ref_template=f"{ref_prefix}{prefix}{{name}}"
    )
    schemas.update({prefix + name: part for name, part in named.items()})
    return dict(schema)
