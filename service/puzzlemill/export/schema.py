"""The JSON Schema of a record, made from the types that records are read with."""

from typing import Any

import msgspec

from puzzlemill.core.record import FORMAT, Record
from puzzlemill.engines import engine_for, kinds


def record_schema() -> dict[str, Any]:
    """It allows fields that it does not name, since a later release may add some."""
    definitions: dict[str, Any] = {}

    def described(shape: type, prefix: str = "") -> dict[str, Any]:
        template = f"#/$defs/{prefix}{{name}}"
        (schema,), named = msgspec.json.schema_components([shape], ref_template=template)
        definitions.update({prefix + name: part for name, part in named.items()})
        return dict(schema)

    def of_kind(kind: str) -> dict[str, Any]:
        puzzle, solution = (described(shape, f"{kind}.") for shape in engine_for(kind).shapes)
        return {"properties": {"kind": {"const": kind}, "puzzle": puzzle, "solution": solution}}

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Puzzlemill record",
        **described(Record),
        "properties": {
            "format": {"const": FORMAT},
            "id": {"pattern": "^[a-z][0-9a-f]{20}$"},
            "digest": {"pattern": "^[0-9a-f]{64}$"},
            "recipe": {"properties": {"seed": {"pattern": "^[0-9]{1,19}$"}}},
        },
        "oneOf": list(map(of_kind, kinds())),
        "$defs": definitions,
    }
