"""Results go to standard output; progress, warnings and errors to standard error."""

import logging
import sys
from collections.abc import Iterable, Sequence

from puzzlemill.core.messages import Message, as_flag, spelt
from puzzlemill.core.text import printable


def tell(message: str) -> None:
    print(printable(spelt(message, as_flag)), file=sys.stderr, flush=True)


def write(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def write_json(value: object) -> None:
    import msgspec

    write(msgspec.json.encode(value) + b"\n")


def write_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Plain columns that are never cut or wrapped, so that ids can be copied and piped."""
    from rich.cells import cell_len

    table = [list(heading), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        padded = (
            text + " " * (wide - cell_len(text)) for text, wide in zip(row, widths, strict=True)
        )
        print("  ".join(padded).rstrip())


def _cell(value: object) -> str:
    return printable(spelt(value, as_flag) if isinstance(value, str) else str(value))


class _TerminalHandler(logging.Handler):
    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        """A notice that this process and its pool both give is said once."""
        message = record.msg if isinstance(record.msg, Message) else record.getMessage()
        if record.levelno >= logging.WARNING:
            tell("Warning: " + message)
        elif message != self._last:
            tell(message)
        self._last = message


def show_log() -> None:
    log = logging.getLogger("puzzlemill")
    log.addHandler(_TerminalHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
