"""Reading a test exactly as its statement has it, and a contestant's output with any spacing."""

from __future__ import annotations

import re

NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
NUMBERS = re.compile(f"({NUMBER.pattern})( ({NUMBER.pattern}))*")

MOST_OUTPUT_BYTES = 8_000_000


class InvalidInputError(Exception):
    """The input breaks a promise of the statement."""


class WrongAnswerError(Exception):
    """The message quotes neither the output nor the key, so a judge may show it."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise InvalidInputError(promise)


def require_range(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InvalidInputError(f"{name} must be from {least:,} to {most:,}.")


class Input:
    """UTF-8 lines that each end in a line feed, with one space between items and no others."""

    def __init__(self, data: bytes) -> None:
        try:
            *self._lines, unended = data.decode().split("\n")
        except UnicodeDecodeError:
            raise InvalidInputError("The input must be UTF-8.") from None
        require(not unended, "The last line must end in a line feed.")
        self._read = 0

    def line(self) -> str:
        require(self._read < len(self._lines), "The input ends too soon.")
        self._read += 1
        return self._lines[self._read - 1]

    def numbers(self, count: int) -> list[int]:
        return numbers_in(self.line(), count)

    def number(self, name: str, least: int, most: int) -> int:
        (value,) = self.numbers(1)
        require_range(name, value, least, most)
        return value

    def end(self) -> None:
        require(self._read == len(self._lines), "The input goes on after the last case.")


def numbers_in(text: str, count: int) -> list[int]:
    if not NUMBERS.fullmatch(text) or text.count(" ") != count - 1:
        raise InvalidInputError(f"Expected {count} whole numbers, parted by single spaces.")
    return list(map(int, text.split(" ")))


class Output:
    """Any bytes at all, as tokens between white space."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_OUTPUT_BYTES:
            raise WrongAnswerError(f"The output is over {MOST_OUTPUT_BYTES:,} bytes.")
        self._tokens = re.finditer(rb"\S+", data)

    def token(self) -> str:
        found = next(self._tokens, None)
        if found is None:
            raise WrongAnswerError("The output ends too soon.")
        return found[0].decode(errors="surrogateescape")

    def number(self) -> int:
        token = self.token()
        if not NUMBER.fullmatch(token):
            raise WrongAnswerError("Expected a whole number of up to nine digits.")
        return int(token)

    def end(self) -> None:
        if next(self._tokens, None):
            raise WrongAnswerError("The output goes on after the last answer.")
