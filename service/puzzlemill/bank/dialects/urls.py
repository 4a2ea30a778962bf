"""Reading a database's address. No error repeats the address, since it may hold a password."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from puzzlemill.core.errors import InputError

_HOST = r"(?:\[([0-9a-fA-F:.]+)\]|([\w.%-]+))(?::(\d+))?"
# libpq's form, `postgresql://user@one:5432,two:5433/name`, which SQLAlchemy does not read.
_SEVERAL_HOSTS = re.compile(
    rf"(?P<user>postgres[\w+]*://(?:[^@]*@)?)(?P<hosts>{_HOST}(?:,{_HOST})+)(?P<rest>[/?][^@]*|)"
)


def read_url(address: str) -> URL:
    """The URL for a setting, which is one already or else an absolute path."""
    if Path(address).is_absolute():
        return URL.create("sqlite", database=address)
    try:
        url = _parse(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or "@" in f"{url.host}{url.database if url.password else ''}":
        raise InputError(
            "The database must be a file or a URL, such as postgresql://user:password@host/name, "
            "with any @ in the password written %40."
        )
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise InputError(f"The database must be SQLite or PostgreSQL, not {backend}.")
    if url.host:
        raise InputError("The database URL needs three slashes, as in sqlite:///puzzles.db.")
    if not url.database or url.database == ":memory:":
        raise InputError("The database must be a file, since several processes share it.")
    path = url.database if "uri" in url.query else os.path.abspath(url.database)  # noqa: PTH100
    return url.set(drivername="sqlite", database=path)


def place_of(url: URL) -> str:
    """Where the database is, for messages: with no user or password."""
    hosts = url.normalized_query.get("host", [url.host] if url.host else [])
    ports = url.normalized_query.get("port", [str(url.port or "")])
    names, numbers = ",".join(hosts).split(","), ",".join(ports).split(",")
    numbers = numbers if len(numbers) == len(names) else numbers[:1] * len(names)
    places = (f"{name}:{port}" if port else name for name, port in zip(names, numbers, strict=True))
    return f"{','.join(places)}/{url.database or ''}" if hosts else str(url.database)


def _parse(address: str) -> URL:
    several = _SEVERAL_HOSTS.fullmatch(address)
    if not several:
        return make_url(address)
    url, found = make_url(several["user"] + several["rest"]), re.findall(_HOST, several["hosts"])
    listed = {"host": ",".join(ipv6 or unquote(name) for ipv6, name, _ in found)}
    if any(port for *_, port in found):
        listed["port"] = ",".join(port or "5432" for *_, port in found)
    return url.update_query_dict(listed)
