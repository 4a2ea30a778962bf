"""Showing long work on standard error: a bar in a terminal, and plain lines anywhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from time import monotonic
from typing import Self, TypeVar

from rich.console import Console
from rich.progress import BarColumn, TaskID, TextColumn
from rich.progress import Progress as Bars

from puzzlemill.cli import terminal
from puzzlemill.services.steps import Progress, Steps, finish

_Result = TypeVar("_Result")

_LINE_SECONDS = 5
_RATE_SECONDS = 20
_SAMPLE_SECONDS = 0.05


@dataclass
class _Meter:
    bar: TaskID
    said_at: float
    samples: list[tuple[float, int]] = field(default_factory=list)

    def reading(self, done: int, total: int | None) -> str:
        """The rate runs from the first step forward, so that waiting and compiling do not count."""
        now = monotonic()
        if not self.samples or done != self.samples[-1][1]:
            self.samples.append((now, done))
        while len(self.samples) > 3 and self.samples[1][0] < now - _RATE_SECONDS:
            del self.samples[0]
        text = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        if len(self.samples) < 3:
            return text
        since, before = self.samples[1]
        rate = (done - before) / max(now - since, 1e-3)
        text += f", {rate:,.{0 if rate >= 10 else 2}f} a second"
        if total is not None and rate > 0:
            text += f", {timedelta(seconds=round((total - done) / rate))} left"
        return text


class Meters:
    def __init__(self, bars: bool = True) -> None:
        console = Console(stderr=True)
        self._has_bars = bars and sys.stderr.isatty() and console.is_interactive
        self._bars = Bars(
            TextColumn("{task.description}", markup=False),
            BarColumn(bar_width=24),
            TextColumn("{task.fields[reading]}"),
            console=console,
            transient=True,
            redirect_stdout=False,
        )
        self._meters: dict[str, _Meter] = {}

    def __enter__(self) -> Self:
        if self._has_bars:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_bars:
            self._bars.stop()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Take the bars away while results are printed."""
        self.__exit__()
        yield
        sys.stdout.flush()
        self.__enter__()

    def update(self, label: str, done: int, total: int | None) -> None:
        now = monotonic()
        if label not in self._meters:
            bar = self._bars.add_task(label, total=total, reading="")
            self._meters[label] = _Meter(bar, said_at=now - _LINE_SECONDS / 2)
        meter = self._meters[label]
        if meter.samples and now - meter.samples[-1][0] < _SAMPLE_SECONDS:
            return
        reading = meter.reading(done, total)
        if self._has_bars:
            self._bars.update(meter.bar, completed=done, total=total, reading=reading)
        elif now - meter.said_at >= _LINE_SECONDS:
            terminal.tell(f"{label}: {reading}")
            meter.said_at = now

    def remove(self, label: str) -> None:
        if meter := self._meters.pop(label, None):
            self._bars.remove_task(meter.bar)


def watched(label: str, steps: Steps[Progress, _Result], bars: bool = True) -> _Result:
    """Do the work under one meter, and return its result."""
    with Meters(bars) as meters:
        return finish(steps, lambda progress: meters.update(label, *progress))
