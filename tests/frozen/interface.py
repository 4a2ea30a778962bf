"""What programs are written against: commands, flags, settings, Python names and routes.

`interface.json` holds what has been promised, as facts about each member of each owner, such as
each flag of a command. Running this module adds to that file, and refuses to do anything else.
"""

import inspect
import json
import re
import sys
import typing
from pathlib import Path
from types import UnionType

import puzzlemill
from puzzlemill.cli.evolve import EvolutionParams
from puzzlemill.core.settings import PREFIX, Settings
from puzzlemill.engines import BUNDLED, engine_for
from puzzlemill.export.formats import ExportOptions
from puzzlemill.generation.request import JobOptions, WaitOptions
from puzzlemill.generation.selection import Selection
from puzzlemill.services.pictures import PictureOptions
from puzzlemill.services.records import MakeOptions
from puzzlemill.words.finding import ListOptions
from tests.acceptance.command_tree import is_argument, name_of, root, walk
from tests.frozen.routes import description, facts_of

SNAPSHOT = Path(__file__).with_suffix(".json")

# These also carry the service's own bookkeeping, which is nobody else's to rely on.
UNPROMISED = {
    "Job": {
        *(
            "bank_id",
            "digest",
            "design_digest",
            "regraded",
            "spent",
            "word_lists",
            "grader_version",
            "fingerprint_version",
        ),
        *("patience", "misses", "chunk_size", "spec", "capability"),
    },
    "PuzzlemillError": {"message", "warnings"},
}

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_LIMITS = (*_FLOORS, *_CEILINGS, "enum", "accepts", "required")


def current():
    return json.loads(json.dumps(_commands() | _values() | _python() | facts_of(description())))


def promised():
    return json.loads(SNAPSHOT.read_text())


def broken(old, new):
    """Each way in which a program written against `old` could fail on `new`."""
    for owner, members in old.items():
        if owner not in new:
            yield f"{owner} is gone"
            continue
        for name in members.keys() - new[owner].keys():
            yield f"{owner}: {name} is gone"
        for name, facts in new[owner].items():
            was = members.get(name, {key: facts[key] for key in facts if key != "required"})
            for key in was.keys() | facts.keys():
                if not _holds(key, was, facts):
                    yield f"{owner}: {name} had {key} {was.get(key)!r}, and has {facts.get(key)!r}"


def added(old, new):
    """The members of `new` that `old` lacks, or has with other facts."""
    for owner, members in new.items():
        if owner not in old:
            yield owner
        else:
            yield from (f"{owner}: {n}" for n in members if members[n] != old[owner].get(n))


def record(snapshot, new):
    if faults := sorted(broken(json.loads(snapshot.read_text()), new)):
        sys.exit("\n".join(["Nothing was written, since these break a promise:", *faults]))
    owners = (
        f"{json.dumps(owner)}: {{"
        + ",".join(f"\n  {json.dumps(n)}: {json.dumps(members[n])}" for n in sorted(members))
        + "}"
        for owner, members in sorted(new.items())
    )
    snapshot.write_text("{\n" + ",\n".join(owners) + "\n}\n")


def _holds(key, was, now):
    """A limit may widen or go, and any other fact may only be added."""
    if key == "is" and was.get(key) == "None":
        return True  # A function that returned nothing may come to return something.
    if key not in was:
        return key not in _LIMITS
    if key not in now:
        return key in _LIMITS
    if key in _FLOORS:
        return now[key] <= was[key]
    if key in _CEILINGS:
        return now[key] >= was[key]
    if key in ("enum", "accepts", "bases"):
        return set(now[key]) >= set(was[key])
    return now[key] == was[key]


def _commands():
    return {name_of(context): dict(_parameters(context.command)) for context in walk(root())}


def _parameters(command):
    for place, argument in enumerate(filter(is_argument, command.params), 1):
        yield f"argument {place}", _parameter(argument)
    for flag in command.params:
        if not is_argument(flag):
            for spelling in (*flag.opts, *flag.secondary_opts):
                yield spelling, {"switch": flag.is_flag} | _parameter(flag)


def _parameter(parameter):
    facts = {
        "required": parameter.required or None,
        "repeats": parameter.multiple or None,
        "default": str(parameter.default) if parameter.default else None,
        "enum": parameter.type_descriptor.choices,
        "minimum": parameter.min,
        "maximum": parameter.max,
    }
    return {key: value for key, value in facts.items() if value is not None}


def _values():
    """Flags, batch files and Python keywords all pass their values to these models."""
    models = {
        "job": [JobOptions, WaitOptions],
        "make": [MakeOptions],
        "picture": [PictureOptions],
        "selection": [Selection],
        "export": [ExportOptions],
        "spelling": [ListOptions],
        "evolve": [EvolutionParams],
    }
    owners = {}
    for engine in map(engine_for, BUNDLED):
        models[f"{engine.kind} solver"] = [engine.solver_options]
        for each in engine.generators:
            models[f"{engine.kind} {each.name} v{each.version}"] = [each.params]
        owners[f"kind {engine.kind}"] = {
            "generator": {"default": engine.generator().name, "enum": engine.generator_names},
            "question": {"enum": list(engine.questions)},
            **{
                f"surface of {each.name} v{each.version}": {"enum": each.surfaces}
                for each in engine.generators
            },
        }
    for name, group in models.items():
        owners[f"values of {name}"] = dict(field for model in group for field in _fields(model))
    return owners | {"variables": _variables()}


def _variables():
    sources = (file.read_text() for file in Path(puzzlemill.__file__).parent.rglob("*.py"))
    read_directly = re.findall(rf'environ\.get\("({PREFIX}\w+)"', "".join(sources))
    settings = {PREFIX + name.upper(): facts for name, facts in _fields(Settings)}
    return {name: {} for name in read_directly} | settings


def _fields(model):
    schema = model.model_json_schema()
    for name, field in schema["properties"].items():
        if "$ref" in field:
            field = schema["$defs"][field["$ref"].rpartition("/")[2]] | field
        forms = field.get("anyOf", [field])
        facts = {key: form[key] for form in forms for key in _LIMITS if key in form}
        types = [form.get("type") for form in forms]
        if all(types):
            facts["accepts"] = sorted({t for ts in types for t in ([ts] if ts == str(ts) else ts)})
        if field.get("default") is not None:
            facts["default"] = field["default"]
        if name in schema.get("required", ()):
            facts["required"] = True
        yield name, facts


def _python():
    owners = {}
    for name in puzzlemill.__all__:
        public = getattr(puzzlemill, name)
        if not inspect.isclass(public):
            owners[f"puzzlemill.{name}()"] = dict(_signature(public))
            continue
        hidden = {each for base in public.__mro__ for each in UNPROMISED.get(base.__name__, ())}
        owners[f"puzzlemill.{name}"] = {n: f for n, f in _attributes(public) if n not in hidden}
        for method, function in vars(public).items():
            if inspect.isfunction(function) and _is_for_users(public, method):
                owners[f"puzzlemill.{name}.{method}()"] = dict(_signature(function))
    return owners


def _is_for_users(owner, method):
    """Users construct only a bank. Everything else is handed to them."""
    if method == "__init__":
        return owner is puzzlemill.Bank
    protocols = ("__bool__", "__enter__", "__exit__", "__iter__", "__len__")
    return method in protocols or not method.startswith("_")


def _attributes(owner):
    yield "class", {"bases": [base.__name__ for base in owner.__mro__[1:-1]]}
    if issubclass(owner, Exception):
        yield "exit_status", {"is": owner.exit_status}
    for place, (name, annotation) in enumerate(typing.get_type_hints(owner).items()):
        facts = {"is": _type_names(annotation)}
        if issubclass(owner, tuple):
            facts["position"] = place
        if name in getattr(owner, "__required_keys__", ()):
            facts["always"] = True
        yield name, facts
    for name, member in vars(owner).items():
        if isinstance(member, property) and not name.startswith("_"):
            yield name, {"is": _type_names(typing.get_type_hints(member.fget)["return"])}


def _signature(function):
    signature = inspect.signature(function)
    yield "return", {"is": _type_names(signature.return_annotation)}
    for place, (name, parameter) in enumerate(signature.parameters.items()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield parameter.kind.description, {}
        elif name != "self":
            facts = {} if parameter.kind is parameter.KEYWORD_ONLY else {"position": place}
            facts |= {} if parameter.kind is parameter.POSITIONAL_ONLY else {"by name": True}
            if parameter.default is parameter.empty:
                facts["required"] = True
            else:
                facts["default"] = parameter.default
            yield name, facts


def _type_names(annotation):
    """Such as "list | NoneType": enough to notice a change, and the same on every Python."""
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, UnionType):
        return " | ".join(sorted(map(_type_names, parts)))
    if origin is typing.Literal:
        return type(parts[0]).__name__
    return getattr(origin or annotation, "__name__", str(annotation))


if __name__ == "__main__":
    record(SNAPSHOT, current())
