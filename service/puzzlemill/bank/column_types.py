"""Columns that hold messages, whose options must survive being stored."""

import msgspec
from sqlalchemy import JSON, Dialect, Text, TypeDecorator

from puzzlemill.core.messages import Message, Packed, pack, unpack
from puzzlemill.generation.left_out import LeftOut


class MessageColumn(TypeDecorator[str]):
    """A message: plain text or, where it names an option, a JSON list of its parts."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        packed = pack(value)
        is_plain = isinstance(packed, str) and not packed.startswith("[")
        return str(value) if is_plain else msgspec.json.encode(Message(value).parts).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        if value and value.startswith("["):
            return unpack(msgspec.json.decode(value, type=Packed))
        return value


class MessagesColumn(TypeDecorator[list[str]]):
    """A list of messages, each as `pack` gives it."""

    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: list[str] | None, dialect: Dialect) -> object:
        return msgspec.to_builtins(list(map(pack, value or [])))

    def process_result_value(self, value: object, dialect: Dialect) -> list[str]:
        return list(map(unpack, msgspec.convert(value, list[Packed])))


class LeftOutColumn(TypeDecorator[list[LeftOut]]):
    """A job's account of left-out words, as a list of `[reason, advice, words]`."""

    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: list[LeftOut] | None, dialect: Dialect) -> object:
        return msgspec.to_builtins(
            [(each.reason, pack(each.advice), each.words) for each in value or []]
        )

    def process_result_value(self, value: object, dialect: Dialect) -> list[LeftOut]:
        groups = msgspec.convert(value, list[tuple[str, Packed, dict[str, int]]])
        return [LeftOut(reason, unpack(advice), words) for reason, advice, words in groups]
