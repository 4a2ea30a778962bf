"""Sending Celery workers their messages through Redis."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

from celery import Celery
from kombu import Connection

from puzzlemill.bank.database import Database
from puzzlemill.bank.reconcile import ChunkMessage, reconcile
from puzzlemill.core.errors import ServiceError

TASK = "puzzlemill.chunk"

TRANSPORT_OPTIONS = {
    # With it, a half-busy worker exits when Redis restarts. The reconciler does its job instead.
    "ack_emulation": False,
    # Without these, publishing to a frozen Redis blocks for ever.
    "socket_timeout": 5,
    "socket_connect_timeout": 5,
    "socket_keepalive": True,
    "priority_steps": [0],
}


def queue_for(capability: str) -> str:
    """A worker listens only to the queues of its capabilities, and leaves the rest to others."""
    return f"puzzlemill.{capability}"


class Broker:
    """Sends tasks by name, so that the service needs none of the workers' code."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._celery = Celery(set_as_current=False)
        self._connection: Any = None
        self._lock = threading.Lock()

    def send(self, messages: Iterable[ChunkMessage]) -> None:
        for capability, job_id, first in messages:
            with self._connected() as connection:
                route = {"queue": queue_for(capability), "connection": connection, "retry": False}
                self._celery.send_task(TASK, (job_id, first), ignore_result=True, **route)

    def ping(self) -> None:
        with self._connected() as connection:
            connection.default_channel.client.ping()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.collect()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        with self._lock:
            try:
                if self._connection is None:
                    options = TRANSPORT_OPTIONS | {"max_retries": 0}
                    self._connection = Connection(self._url, transport_options=options)
                yield self._connection
            except Exception as error:  # Kombu, redis and the socket each raise their own.
                self.close()
                raise ServiceError(self._describe(error)) from None

    def _describe(self, error: Exception) -> str:
        url, cause = urlsplit(self._url), str(error).rstrip(".") or type(error).__name__
        if url.password:
            cause = cause.replace(url.password, "***").replace(unquote(url.password), "***")
        return f"The broker {url.netloc.rpartition('@')[2]} failed: {cause}."


def reconcile_banks(database: Database, broker: Broker, bank_ids: Iterable[int]) -> None:
    """An error in one bank is raised only after the other banks have been reconciled."""
    troubles = []
    for bank_id in bank_ids:
        try:
            messages = database.write(reconcile, bank_id, database.settings.lease_seconds)
        except ServiceError as error:
            troubles.append(error)
        else:
            broker.send(messages)
    if troubles:
        raise troubles[0]
