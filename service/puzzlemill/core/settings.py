"""Where the service keeps things, and how long it waits."""

import os
from typing import Any, Self

from pydantic import Field, field_validator

from puzzlemill.core.errors import InputError
from puzzlemill.core.params import Options
from puzzlemill.core.sources import Sources

PREFIX = "PUZZLEMILL_"


class Settings(Options):
    """Each is a flag, or else the variable `PUZZLEMILL_` and its name in capitals."""

    db: str = Field(
        "puzzlemill.db", min_length=1, repr=False, description="A SQLite file or a database URL."
    )
    broker: str | None = Field(
        None, repr=False, description="A Redis URL. Without one, local processes do the work."
    )
    bank: str = Field("default", min_length=1, max_length=100, description="The bank's name.")
    lease_seconds: float = Field(
        30, ge=1, le=3600, description="How long a worker may be silent before it is replaced."
    )
    outage_seconds: float = Field(
        30, ge=0, le=86_400, description="How long a command waits for a lost or locked server."
    )
    chunk_limit_seconds: int = Field(
        900, ge=1, le=86_400, description="How long a chunk may run before its process is killed."
    )

    @classmethod
    def load(cls, **flags: Any) -> Self:
        variables = {name: os.environ.get(PREFIX + name.upper()) for name in cls.model_fields}
        given = {name: value for name, value in variables.items() if value}
        given |= {name: value for name, value in flags.items() if value is not None}
        return cls.parse(given, Sources(), "setting")

    def environment(self) -> dict[str, str]:
        """The variables that give another process these settings."""
        return {PREFIX + name.upper(): str(value or "") for name, value in self}

    @field_validator("db", "broker", mode="before")
    @classmethod
    def _is_an_address(cls, value: object) -> object:
        """Checked here, since the usual message would repeat the value, password and all."""
        address = os.fspath(value) if isinstance(value, os.PathLike) else value
        if isinstance(address, str) and not address.isprintable():
            raise InputError("The address of the database or broker has a control character.")
        return address

    @field_validator("broker")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url and not url.startswith(("redis://", "rediss://", "redis+socket://")):
            raise InputError("The broker must be a Redis URL, such as redis://localhost:6379/0.")
        return url or None

    @field_validator("bank")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not name.isprintable() or "/" in name or name != name.strip():
            raise ValueError("a name has no slash, control character or outer space")
        return name
