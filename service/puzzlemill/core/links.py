"""The address of a site, from which links for other people are made."""

from ipaddress import ip_address
from typing import Annotated, TypeAlias
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

_FORM = "give a web address with no query, such as https://puzzles.example.org/class"


def _as_site(address: str) -> str:
    parts = urlsplit(address)
    is_plain = address.isprintable() and not set(" ?#\\") & set(address) and "@" not in parts.netloc
    if parts.scheme not in ("http", "https") or not parts.hostname or not is_plain:
        raise ValueError(_FORM)
    _ = parts.port  # It raises unless the port is a number.
    return address.rstrip("/")


SiteAddress: TypeAlias = Annotated[str, Field(max_length=500), AfterValidator(_as_site)]
"""Where the server's pages are, with any prefix and no final slash."""


def is_only_local(address: str) -> bool:
    """Whether the address means "this machine" on whichever machine it is opened."""
    host = (urlsplit(address).hostname or "").removesuffix(".")
    try:
        number = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified
