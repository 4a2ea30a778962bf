"""The OpenAPI description. FastAPI writes most of it; the parts that engines define are added."""

from importlib.metadata import version
from typing import Any, get_type_hints

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts

from puzzlemill.core.engine import AnyEngine, Generator
from puzzlemill.core.hints import HintRequest
from puzzlemill.core.results import SCHEMA_REFERENCE
from puzzlemill.engines import engine_for, kinds
from puzzlemill.export.schema import add_schema, record_schemas
from puzzlemill.generation.request import BankChoice, JobOptions
from puzzlemill.generation.selection import Filters
from puzzlemill.services.books import Book
from puzzlemill.services.curating import Chosen, NewClue
from puzzlemill.services.deals import DealRequest
from puzzlemill.services.downloads import PlanRequest
from puzzlemill.services.sets import SetRequest
from puzzlemill.web.access import need_of
from puzzlemill.web.routes.curating import Correction
from puzzlemill.web.routes.exports import Export
from puzzlemill.web.routes.keys import KeyRequest
from puzzlemill.web.routes.players import Answer

_HOME = "#/components/schemas/"

_TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": "`PUZZLEMILL_TOKEN`, or a key's token. `x-needs` gives the role that a key "
    "needs.",
}

_BODIES = (
    Answer,
    Chosen,
    Correction,
    DealRequest,
    Filters,
    HintRequest,
    KeyRequest,
    NewClue,
    PlanRequest,
    SetRequest,
)

# Generated clients are built on the names that schemas were released with.
_RELEASED_NAMES = {
    "BankDetails": "BankInFull",
    "BankSummary": "Bank",
    "GeneratorSummary": "Generator",
    "JobPage": "Jobs",
    "PlayerQuestion": "Question",
    "RecordPage": "Feed",
    "WordListPage": "WordLists",
    "WordListSummary": "WordList",
}


def describe(app: FastAPI) -> None:
    """This loads every kind, so one that is broken stops the server from starting."""
    document = get_openapi(
        title="Puzzlemill",
        version=version("puzzlemill"),
        summary="Queue puzzle jobs, read their banks, and have answers marked.",
        routes=app.routes,
        # Relative to the description's own address, so it holds under any proxy's prefix.
        servers=[{"url": "."}],
    )
    document = _with_final_names(document)
    document["components"]["schemas"] |= {
        **record_schemas(_HOME),
        **_view_schemas(),
        **_order_schemas(),
        **_book_schemas(),
        "Export": _export_schema(),
        **{body.__name__: body.model_json_schema() for body in _BODIES},
    }
    document["components"]["securitySchemes"] = {"token": _TOKEN}
    app.openapi = lambda: document  # type: ignore[method-assign]
    app.state.operations = {
        each["operationId"]: each
        for methods in document["paths"].values()
        for each in methods.values()
    }
    for route in iter_route_contexts(app.routes):
        if operation := app.state.operations.get(route.name):
            need = operation["x-needs"] = need_of(route.endpoint)
            if need != "nothing":
                operation["security"] = [{"token": []}]


def _with_final_names(part: Any) -> Any:
    """Part of the description, with released names and a `$ref` for each `described_by`."""
    if isinstance(part, list):
        return list(map(_with_final_names, part))
    if isinstance(part, str):
        name = part.removeprefix(_HOME)
        return part.removesuffix(name) + _RELEASED_NAMES.get(name, name)
    if not isinstance(part, dict):
        return part
    if SCHEMA_REFERENCE in part:
        return {"$ref": _HOME + part[SCHEMA_REFERENCE]}
    return {_with_final_names(key): _with_final_names(value) for key, value in part.items()}


def _view_schemas() -> dict[str, Any]:
    schemas: dict[str, Any] = {}
    shapes = {kind: get_type_hints(engine_for(kind).view).get("return", dict) for kind in kinds()}
    views = [add_schema(schemas, _HOME, shape, kind) for kind, shape in shapes.items()]
    return schemas | {"View": {"description": "A puzzle without its answer.", "anyOf": views}}


def _book_schemas() -> dict[str, Any]:
    book = Book.model_json_schema(ref_template=_HOME + "{model}")
    return {"Chapter": book.pop("$defs")["Chapter"], "Book": book}


def _export_schema() -> dict[str, Any]:
    export = Export.model_json_schema(ref_template=_HOME + "{model}")
    return {key: value for key, value in export.items() if key != "$defs"}


def _order_schemas() -> dict[str, Any]:
    """A job's keys depend on its generator, so each generator has a schema of its own."""
    orders = {
        f"{engine.kind}.{name}.Order": _order_schema(engine, engine.generator(name))
        for engine in map(engine_for, kinds())
        for name in engine.generator_names
    }
    any_order = {"anyOf": [{"$ref": _HOME + name} for name in orders]}
    return orders | {
        "Order": any_order,
        "CountedOrder": {"allOf": [{"$ref": _HOME + "Order"}, {"required": ["count"]}]},
    }


def _order_schema(engine: AnyEngine, generator: Generator[Any, Any]) -> dict[str, Any]:
    is_default = generator.name == engine.generator().name
    seed = JobOptions.names()["seed"].description
    return {
        "type": "object",
        "required": ["kind"] if is_default else ["kind", "generator"],
        "properties": {
            "kind": {"const": engine.kind},
            "generator": {"const": generator.name},
            "generator_version": {
                "type": "integer",
                "minimum": 1,
                "description": "By default the newest.",
            },
            **BankChoice.schemas(),
            **JobOptions.schemas(),
            "seed": {
                "type": ["string", "integer", "null"],
                "pattern": "^[0-9]{1,19}$",
                "minimum": 0,
                "description": seed,
            },
            **generator.params.schemas(),
        },
    }
