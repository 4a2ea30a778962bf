"""`/metrics`, for Prometheus.

The banks' figures are read from the database at each scrape, so they cover every worker and survive
a restart. Request times are this server's own.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol, get_args

from fastapi import APIRouter, Request, Response
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlemill.services.monitoring import BankReadings, Readings, State, take_readings
from puzzlemill.web.access import needs
from puzzlemill.web.store import TheStore

_BUCKET_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300)

_BANK_GAUGES: dict[str, tuple[str, Callable[[BankReadings], float]]] = {
    "queue_depth": (
        "Jobs that are queued or running.",
        lambda bank: bank.jobs["queued"] + bank.jobs["running"],
    ),
    "queued_puzzles": (
        "Puzzles that those jobs have yet to store.",
        lambda bank: bank.puzzles_to_make,
    ),
    "waiting_chunks": ("Chunks that no Celery worker has taken.", lambda bank: bank.waiting_chunks),
    "oldest_waiting_chunk_seconds": (
        "How long ago the oldest of those chunks was planned.",
        lambda bank: bank.longest_wait_seconds,
    ),
}

router = APIRouter(tags=["service"])


@router.get(
    "/metrics",
    response_class=Response,
    responses={200: {"description": "Prometheus's text format.", "content": {"text/plain": {}}}},
)
@needs("read")
async def read_metrics(request: Request, store: TheStore) -> Response:
    """A bank's key gets only that bank's figures, and the number of workers."""
    bank = store.store.only_bank
    text = generate_latest(_Collector(await store.read(take_readings, bank)))
    if bank is None:
        text += await asyncio.to_thread(request.app.state.times.text)
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _Collector:
    readings: Readings

    def collect(self) -> Iterable[Metric]:
        yield from self._counts()
        for name, (meaning, figure_of) in _BANK_GAUGES.items():
            gauge = GaugeMetricFamily(f"puzzlemill_{name}", meaning, labels=["bank"])
            for bank, readings in self.readings.banks.items():
                gauge.add_metric([bank], figure_of(readings))
            yield gauge
        alive = self.readings.live_workers
        yield GaugeMetricFamily("puzzlemill_live_workers", "Celery worker processes.", alive)

    def _counts(self) -> Iterator[Metric]:
        stored = CounterMetricFamily(
            "puzzlemill_puzzles_stored", "Puzzles, retired ones too.", labels=["bank", "kind"]
        )
        rejected = CounterMetricFamily(
            "puzzlemill_rejections", "Attempts not kept.", labels=["bank", "kind", "reason"]
        )
        jobs = GaugeMetricFamily("puzzlemill_jobs", "Jobs.", labels=["bank", "state"])
        for bank, readings in self.readings.banks.items():
            for kind, number in readings.stored.items():
                stored.add_metric([bank, kind], number)
            for (kind, reason), number in readings.rejected.items():
                rejected.add_metric([bank, kind, reason], number)
            for state in get_args(State):
                jobs.add_metric([bank, state], readings.jobs[state])
        yield from (stored, rejected, jobs)


class Timing(NamedTuple):
    """No client can add to the routes and statuses, and no bank or puzzle is named in them."""

    route: str
    status: int
    seconds: float


class Times(Protocol):
    def add(self, timing: Timing) -> None: ...

    def text(self) -> bytes:
        """Those of the whole server, for Prometheus."""


class RequestTimes:
    """A server's request times, and the usual figures of the process that keeps them."""

    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._seconds = Histogram(
            "puzzlemill_request_duration_seconds",
            "From a request's headers to its answer's.",
            ["route", "status"],
            buckets=_BUCKET_SECONDS,
            registry=self._registry,
        )

    def add(self, timing: Timing) -> None:
        self._seconds.labels(timing.route, timing.status).observe(timing.seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)


class TimeRequests:
    """Times each request until its answer begins."""

    def __init__(self, app: ASGIApp, times: Times) -> None:
        self._app, self._times = app, times

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def send_timed(message: Message) -> None:
            if message["type"] == "http.response.start":
                record(message["status"])
            await send(message)

        def record(status: int) -> None:
            route = getattr(scope.get("route"), "name", None) or "other"
            self._times.add(Timing(route, status, time.perf_counter() - began))

        try:
            await self._app(scope, receive, send_timed)
        except Exception:
            record(500)
            raise
