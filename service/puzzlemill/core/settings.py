"""The service's settings: its database, broker, bank, token and time limits."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl, urlencode

from pydantic import AfterValidator, Field, field_validator

from puzzlemill.core.errors import InputError
from puzzlemill.core.links import SiteAddress
from puzzlemill.core.params import Options
from puzzlemill.core.sources import Sources

PREFIX = "PUZZLEMILL_"

# A mistyped URL must not be treated as a path, because messages would print its password.
_LIKE_A_URL = re.compile(r"://|password=|^postgres(ql)?\b[^/]*:|^[^/\\]{2,}:.*@|^\w:[^/\\].*@")
# Other programs' ways to name a database, such as `host=db dbname=x`, `sqlite:x.db` or `db:5432/x`.
_LIKE_ANOTHER_ADDRESS = re.compile(
    r"(?i)^([^/\\]*[\s;])?(host|hostaddr|dbname|database|service)\s*=|^(sqlite3?|file):|^[\w.-]+:\d+/"
)
_REDIS_URL = re.compile(
    r"rediss?://([^@/#?\[\]]*@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/\d*)?"
    r"(\?(ssl_\w+=[^@#&]*&?)+)?"
)


def _is_a_name(name: str) -> str:
    if unseen := next((char for char in name if not char.isprintable()), None):
        title = unicodedata.name(unseen, "control character").lower()
        raise ValueError(f"a name cannot hold the {title} U+{ord(unseen):04X}")
    if "/" in name or name != name.strip():
        raise ValueError("a name has no slash or outer space")
    if name in (".", ".."):
        raise ValueError("a URL could not hold this name")
    return name


BankName = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_is_a_name)]


class Settings(Options):
    """Each setting comes from its flag, or else from `PUZZLEMILL_` and its name in capitals."""

    db: str = Field(
        "puzzlemill.db",
        min_length=1,
        repr=False,
        validate_default=True,
        description="A SQLite file or a database URL.",
    )
    broker: str | None = Field(
        None, repr=False, description="A Redis URL. Without one, local processes do the work."
    )
    bank: BankName = Field("default", description="The bank's name.")
    token: str | None = Field(
        None, repr=False, description="The secret that the HTTP API asks of all but players."
    )
    public_url: SiteAddress | None = Field(
        None, description="The server's address as pupils reach it, for the links of sets."
    )
    lease_seconds: float = Field(
        30, ge=1, le=3600, description="How long a worker may be silent before it is replaced."
    )
    outage_seconds: float = Field(
        30, ge=1, le=86_400, description="How long a command waits for a lost or locked server."
    )
    chunk_limit_seconds: int = Field(
        900, ge=1, le=86_400, description="How long a chunk may run before its process is killed."
    )
    log_format: Literal["text", "json"] = Field("text", description="How a worker writes its log.")

    @classmethod
    def load(cls, **flags: Any) -> Self:
        variables = {name: os.environ.get(PREFIX + name.upper()) for name in cls.model_fields}
        given = {name: value for name, value in variables.items() if value}
        given |= {name: value for name, value in flags.items() if value is not None}
        return cls.parse(given, Sources(), "setting")

    @property
    def named_bank(self) -> str | None:
        """The bank that a flag or variable names, or None if it is only the default one."""
        return self.bank if "bank" in self.model_fields_set else None

    @property
    def stall_seconds(self) -> float:
        """How long a stalled process may hold a lock: less than any other process waits for it."""
        return min(self.lease_seconds, self.outage_seconds) / 2

    def environment(self) -> dict[str, str]:
        """The variables that give another process these settings."""
        return {PREFIX + name.upper(): "" if value is None else str(value) for name, value in self}

    @field_validator("db", "broker", mode="before")
    @classmethod
    def _is_an_address(cls, value: object) -> object:
        """Raises its own error, because the usual one would print the value, with its password."""
        address = os.fspath(value) if isinstance(value, os.PathLike) else value
        if isinstance(address, str) and not address.isprintable():
            raise InputError("The address of the database or broker has a control character.")
        return address

    @field_validator("token", mode="before")
    @classmethod
    def _fits_a_header(cls, token: object) -> object:
        if token is not None and not (isinstance(token, str) and re.fullmatch("[!-~]+", token)):
            raise InputError("The token must be ASCII letters, digits and signs, with no space.")
        return token

    @field_validator("db")
    @classmethod
    def _is_absolute(cls, db: str) -> str:
        """Make a file's path absolute, so that changing the working folder does not lose it."""
        if db == ":memory:":
            raise InputError("The database must be a file, since several processes share it.")
        if _LIKE_A_URL.search(db):
            return db
        path = Path(os.path.expanduser(db)).absolute()  # noqa: PTH111 (never raises)
        # A file that does have such a name stays in use.
        is_misspelt_url = _LIKE_ANOTHER_ADDRESS.search(db) and not os.path.isfile(path)  # noqa: PTH113
        return db if is_misspelt_url else str(path)

    @field_validator("broker")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url and not _REDIS_URL.fullmatch(url):
            raise InputError(
                "The broker must be a Redis URL, such as redis://:password@localhost:6379/0, "
                "with any of @ / # ? in the password percent-encoded."
            )
        return _with_safe_defaults(url) if url else None


def _with_safe_defaults(broker: str) -> str:
    """Left to itself, kombu accepts any certificate, and takes a `;` for the start of a new URL."""
    address, _, query = broker.replace(";", "%3B").partition("?")
    options = dict(parse_qsl(query))
    if address.startswith("rediss:") or options:
        checks = options.setdefault("ssl_cert_reqs", "required").removeprefix("CERT_").lower()
        if checks not in ("required", "optional", "none"):
            raise InputError("The broker's ssl_cert_reqs must be required or none.")
        options["ssl_cert_reqs"] = checks
        options.setdefault("ssl_check_hostname", "false" if checks == "none" else "true")
    return f"{address}?{urlencode(options)}" if options else address
