"""Flags made from the models that declare parameters, so that nothing is declared twice."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import EnumType
from types import UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

import typer
from pydantic.fields import FieldInfo

from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.params import Options
from puzzlemill.core.settings import PREFIX, Settings
from puzzlemill.engines import kinds

Command: TypeAlias = Callable[..., None]
Flags: TypeAlias = dict[str, Any]
"""For each name, its annotation for Typer."""

AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_METAVARS = {"where": "CONDITION", "order": "FIELD", "player": "NAME", "feed": "NAME"}


def with_flags(**groups: Flags) -> Callable[[Command], Command]:
    """Give a command more flags. Each group reaches it as a dict of those that the user gave."""

    def decorate(command: Command) -> Command:
        def run(**values: Any) -> None:
            for group, flags in groups.items():
                taken = {name: values.pop(name) for name in flags}
                values[group] = {name: value for name, value in taken.items() if value is not None}
            command(**values)

        own = [
            parameter.replace(kind=parameter.KEYWORD_ONLY)
            for parameter in inspect.signature(command).parameters.values()
            if parameter.name not in groups
        ]
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
            for flags in groups.values()
            for name, flag in flags.items()
        ]
        run.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
        run.__name__, run.__doc__ = command.__name__, command.__doc__
        return run

    return decorate


def flags_of(model: type[Options], without: Sequence[str] = ()) -> Flags:
    return {
        name: _flag(name, [field], _described(field), "Options")
        for name, field in model.names().items()
        if name not in without
    }


def setting_flags(*shown: str) -> Flags:
    """A command takes them all, so that a script can pass one set. Its help shows only these."""
    fields = Settings.model_fields
    return {
        name: _flag(
            name,
            [fields[name]],
            f"{_described(fields[name])} Or {PREFIX}{name.upper()}.",
            "Settings",
            hidden=bool(shown) and name not in shown,
        )
        for name in fields
    }


def parameter_flags(engine: AnyEngine) -> Flags:
    """The flags of all of a kind's generators, each noting the generators that take it."""
    names = engine.generator_names
    choice = f"The algorithm: {', '.join(names)}. Default: {names[0]}."
    flags = {
        "generator": _flag("generator", [], choice, "Parameters", offered=names),
        "generator_version": _flag("generator_version", [], "By default the newest.", "Parameters"),
    }
    declared: dict[str, dict[str, FieldInfo]] = {}
    for generator in sorted(engine.generators, key=lambda each: each.version):
        for name, field in generator.params.model_fields.items():
            declared.setdefault(name, {})[generator.name] = field
    for name, by_generator in declared.items():
        fields = list(by_generator.values())
        flags[name] = _flag(name, fields, _described_by_all(by_generator, names), "Parameters")
    return flags


def _described_by_all(by_generator: Mapping[str, FieldInfo], everyone: Sequence[str]) -> str:
    """The generators' descriptions of one flag, with a first sentence that they share said once."""
    owners: dict[str, list[str]] = {}
    for owner, field in by_generator.items():
        owners.setdefault(_described(field), []).append(owner)
    opening = next(iter(owners)).partition(". ")[0] + ". "
    shared = opening if len(owners) > 1 and all(t.startswith(opening) for t in owners) else ""
    return shared + " ".join(
        _for(group, everyone) + text.removeprefix(shared) for text, group in owners.items()
    )


def _for(owners: Sequence[str], everyone: Sequence[str]) -> str:
    """Names the generators that a description is for or, if fewer, those that it is not for."""
    others = [name for name in everyone if name not in owners]
    if len(others) < len(owners) - 1:
        return f"(Not {', '.join(others)}) " if others else ""
    return f"({', '.join(owners)}) " if others else ""


def _described(field: FieldInfo) -> str:
    choices = ", ".join(_choices([field.annotation]))
    stated = isinstance(field.default, str | int | float) and not isinstance(field.default, bool)
    one = "A number, or one" if int in get_args(field.annotation) else "One"
    parts = [
        field.description,
        choices and f"{one} of: {choices}.",
        f"Default: {field.default}." if stated and field.default != "" else "",
    ]
    return " ".join(filter(None, parts))


def _choices(annotations: Iterable[Any]) -> Iterator[str]:
    for annotation in annotations:
        if get_origin(annotation) is Literal:
            yield from map(str, get_args(annotation))
        elif isinstance(annotation, EnumType):
            yield from map(str, annotation)
        else:
            yield from _choices(get_args(annotation))


def _metavar(name: str, fields: Sequence[FieldInfo]) -> str:
    is_number = bool(fields) and all(_is_number(field.annotation) for field in fields)
    return "N" if is_number else _METAVARS.get(name) or name.rpartition("_")[2].upper()


def _is_number(annotation: Any) -> bool:
    if get_origin(annotation) is Annotated:
        return _is_number(get_args(annotation)[0])
    if parts := [part for part in get_args(annotation) if part is not type(None)]:
        return get_origin(annotation) in (Literal, Union, UnionType) and all(map(_is_number, parts))
    return annotation in (int, float) or isinstance(annotation, int)


def _flag(
    name: str,
    fields: Sequence[FieldInfo],
    description: str,
    heading: str,
    hidden: bool = False,
    offered: Iterable[str] = (),
) -> Any:
    """Values pass through as text: the model converts them, and words the errors."""
    spelling = name.replace("_", "-")
    is_switch = any(field.annotation in (bool, bool | None) for field in fields)
    can_be_turned_off = is_switch and any(field.default is not False for field in fields)
    choices = [*dict.fromkeys([*offered, *_choices(field.annotation for field in fields)])]
    option = typer.Option(
        f"--{spelling}/--no-{spelling}" if can_be_turned_off else f"--{spelling}",
        help=description.replace("[", r"\["),
        metavar=_metavar(name, fields),
        autocompletion=kinds if name == "kind" else lambda: choices,
        rich_help_panel=heading,
        show_default=False,
        hidden=hidden,
    )
    if any(get_origin(field.annotation) is list for field in fields):
        return Annotated[list[str] | None, option]
    return Annotated[bool | None, option] if is_switch else Annotated[str | None, option]
