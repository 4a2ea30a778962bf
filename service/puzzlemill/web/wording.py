"""Messages as an HTTP client should read them."""

import re

from puzzlemill.core.text import printable

_FLAG = re.compile(r"(?<![\w-])--(no-)?([a-z]+(?:-[a-z]+)*)")


def for_http(message: str) -> str:
    """Messages name a parameter as its flag, which here is a key."""
    return _FLAG.sub(_as_key, printable(message))


def _as_key(flag: re.Match[str]) -> str:
    return flag[2].replace("-", "_") + (": false" if flag[1] else "")
