"""The OpenAPI description, as facts in the form that `interface` keeps."""

from puzzlemill.core.settings import Settings
from puzzlemill.services.store import Store
from puzzlemill.web.app import create_app
from puzzlemill.web.lanes import Lanes
from puzzlemill.web.store import AsyncStore

_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "maximum", "exclusiveMaximum", "maxLength")


def description():
    settings = Settings()
    return create_app(AsyncStore(Store(settings)), Lanes(settings), False).openapi()


def facts_of(document):
    schemas = document["components"]["schemas"]
    owners = {
        f"route {method.upper()} {path}": dict(_operation(operation, schemas))
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
    for name, schema in schemas.items():
        is_sent = name in ("Answer", "Chosen", "Correction", "DealRequest") or name.endswith(
            "Order"
        )
        owners[f"schema {name}"] = {
            field: _input(part, field in schema.get("required", ()), schemas)
            if is_sent
            else {"is": _shape(part)}
            | ({"always": True} if field in schema.get("required", ()) else {})
            for field, part in schema.get("properties", {}).items()
        }
    return owners


def _operation(operation, schemas):
    yield "id", {"is": operation["operationId"]}
    yield "token", {"required": True} if "security" in operation else {}
    for each in operation.get("parameters", []):
        yield f"{each['in']} {each['name']}", _input(each["schema"], each["required"], schemas)
    for media, content in operation.get("requestBody", {}).get("content", {}).items():
        yield f"body {media}", {"is": _shape(content["schema"]), "required": True}
    for status, response in operation["responses"].items():
        for media, content in response.get("content", {}).items():
            yield f"{status} {media}", {"is": _shape(content.get("schema", {}))}
        for header, content in response.get("headers", {}).items():
            yield f"{status} header {header}", {"is": _shape(content["schema"])}


def _input(schema, is_required, schemas):
    """What a client sends, whose limits may widen."""
    forms = [schemas.get(_named(form), form) for form in schema.get("anyOf", [schema])]
    facts = {key: form[key] for form in forms for key in (*_LIMITS, "enum") if key in form}
    if all("type" in form for form in forms):
        facts["accepts"] = sorted({name for form in forms for name in _listed(form["type"])})
    if schema.get("default") is not None:
        facts["default"] = schema["default"]
    return facts | ({"required": True} if is_required else {})


def _shape(schema):
    """What a client reads, such as "array of Job" or "integer | null"."""
    if "anyOf" in schema:
        return " | ".join(sorted(map(_shape, schema["anyOf"])))
    if "enum" in schema:
        return "one of a list"
    inner = schema.get("items") or schema.get("additionalProperties")
    outer = _named(schema) or " | ".join(_listed(schema.get("type", "anything")))
    return f"{outer} of {_shape(inner)}" if isinstance(inner, dict) else outer


def _named(schema):
    return schema.get("$ref", "").rpartition("/")[2]


def _listed(types):
    return [types] if isinstance(types, str) else types
