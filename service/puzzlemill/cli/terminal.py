"""Results go to standard output; progress, warnings and errors to standard error."""

import logging
import sys
from collections.abc import Iterable, Sequence

import msgspec

from puzzlemill.core.messages import Message, as_flag, spelt
from puzzlemill.core.text import printable


def shown(value: object) -> str:
    """One line that is safe to print, with any option in it spelt as a flag."""
    return printable(spelt(value, as_flag) if isinstance(value, str) else str(value))


def tell(message: str) -> None:
    print(shown(message), file=sys.stderr, flush=True)


def warn(warnings: Iterable[str]) -> None:
    for message in warnings:
        tell("Warning: " + message)


def write(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def write_json(value: object) -> None:
    write(msgspec.json.encode(value) + b"\n")


def write_result(result: object) -> None:
    """A use case's result, or a list of them, as one line of JSON."""
    from puzzlemill.core.results import as_json  # Pydantic is too slow to load for `--help`.

    write_json(as_json(result, as_flag))


def write_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Plain columns that are never cut or wrapped, so that ids can be copied and piped."""
    from rich.cells import cell_len

    table = [list(heading), *([shown(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        padded = (
            text + " " * (wide - cell_len(text)) for text, wide in zip(row, widths, strict=True)
        )
        print("  ".join(padded).rstrip())


class _TerminalHandler(logging.Handler):
    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        """A notice that this process and its pool both give is shown once."""
        message = record.msg if isinstance(record.msg, Message) else record.getMessage()
        if record.levelno >= logging.WARNING:
            warn([message])
        elif message != self._last:
            tell(message)
        self._last = message


def show_log() -> None:
    log = logging.getLogger("puzzlemill")
    log.addHandler(_TerminalHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
