"""Messages that name an option, which each front end spells in its own way.

    f"{name} does not fit. " + with_options("Enlarge the grid, or raise {effort}.")

The command line prints `--effort` there, Python and HTTP print `effort`, and the page “Effort”. The
options are kept apart from the rest of the text, so nothing that a user wrote is ever taken for
one. Join such a message with `+` or `joined`: an f-string would keep only its Python spelling.
"""

import json
import shlex
from collections.abc import Callable, Iterable
from string import Formatter
from typing import Self, TypeAlias
from urllib.parse import quote

import msgspec


class Mention(msgspec.Struct, frozen=True, omit_defaults=True):
    """An option that a message names, with the value that it suggests, if any."""

    option: str
    value: bool | int | str | None = None
    is_bare: bool = False
    """Whether it is a name that is no flag, or is not to be written as one."""


OptionStyle: TypeAlias = Callable[[Mention], str]
Packed: TypeAlias = str | list[str | Mention]
"""A message as it is stored, or sent to another process."""


def as_flag(mention: Mention) -> str:
    if mention.is_bare:
        return mention.option
    flag = mention.option.replace("_", "-")
    if mention.value is None or isinstance(mention.value, bool):
        return f"--no-{flag}" if mention.value is False else f"--{flag}"
    return f"--{flag} {shlex.quote(str(mention.value))}"


def as_keyword(mention: Mention) -> str:
    return mention.option + ("" if mention.value is None else f"={mention.value!r}")


def as_json_key(mention: Mention) -> str:
    value = json.dumps(mention.value, ensure_ascii=False)
    return mention.option + ("" if mention.value is None else f": {value}")


def as_query(mention: Mention) -> str:
    value = str(mention.value).lower() if isinstance(mention.value, bool) else mention.value
    return mention.option + ("" if value is None else f"={quote(str(value))}")


class Message(str):
    """Text with options in it. As a plain string, it spells them as Python's keywords."""

    parts: tuple[str | Mention, ...]

    def __new__(cls, *parts: str | Mention) -> Self:
        flat = tuple(each for part in parts for each in _parts_of(part))
        message = super().__new__(cls, _spell(flat, as_keyword))
        message.parts = flat
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def option(name: str, value: bool | int | str | None = None) -> Message:
    """An option by its Python name, such as `option("cross_seam", False)`."""
    return Message(Mention(name, value))


def named(name: str) -> Message:
    """A parameter or measure that a sentence is about. Only the page gives it another name."""
    return Message(Mention(name, is_bare=True))


def with_options(template: str, **values: bool | int | str) -> Message:
    """A literal in which each `{name}` is an option. `values` are those to suggest for them."""
    parts: list[str | Mention] = []
    for text, name, _, _ in Formatter().parse(template):
        parts += [text, Mention(name, values.get(name))] if name else [text]
    return Message(*parts)


def spelt(text: str, style: OptionStyle) -> str:
    """The plain string that a front end shows."""
    return _spell(_parts_of(text), style)


def joined(separator: str, texts: Iterable[str]) -> Message:
    """Like `separator.join(texts)`, but it keeps their options."""
    return Message(*[part for text in texts for part in (separator, text)][1:])


def cleaned(text: str, clean: Callable[[str], str]) -> str:
    """The message with `clean` applied to the text between its options."""
    if not isinstance(text, Message):
        return clean(text)
    return Message(*(clean(part) if isinstance(part, str) else part for part in text.parts))


def pack(text: str) -> Packed:
    parts = _parts_of(text)
    return list(parts) if any(isinstance(part, Mention) for part in parts) else str(text)


def unpack(packed: Packed) -> str:
    return packed if isinstance(packed, str) else Message(*packed)


def _parts_of(part: str | Mention) -> tuple[str | Mention, ...]:
    return part.parts if isinstance(part, Message) else (part,)


def _spell(parts: Iterable[str | Mention], style: OptionStyle) -> str:
    return "".join(part if isinstance(part, str) else style(part) for part in parts)
