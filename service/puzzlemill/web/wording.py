"""Messages as an HTTP client should read them."""

from puzzlemill.core.messages import as_json_key, spelt
from puzzlemill.core.text import printable


def for_http(message: str) -> str:
    return printable(spelt(message, as_json_key))
