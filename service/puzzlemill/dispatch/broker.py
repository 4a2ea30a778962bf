"""Sending Celery workers their messages through Redis."""

import hashlib
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from urllib.parse import unquote, urlsplit
from uuid import uuid4

from kombu import Connection, Exchange, Producer, Queue

from puzzlemill.bank.database import Database
from puzzlemill.bank.reconcile import ChunkMessage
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


# Two keys that are never set. A cluster would keep them apart, and so refuses to delete both.
_PROBE_KEYS = ("puzzlemill.probe.a", "puzzlemill.probe.b")


class UnusableBrokerError(ServiceError):
    """The broker answers, but is of a sort that no amount of waiting would make work."""


class Broker:
    """Sends tasks by name, so that the service needs none of the workers' code.

    It writes Celery's message protocol through kombu. A Celery app would obey any `CELERY_*`
    variables, which may be meant for another program.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._url = str(database.settings.broker)
        self._connection: Any = None
        self._lock = threading.Lock()

    def queue_for(self, capability: str) -> Queue:
        """A worker listens only to its own database's queues, and to those of its capabilities."""
        name = f"puzzlemill.{self._namespace}.{capability}"
        return Queue(name, Exchange(""), routing_key=name)

    def send(self, messages: Iterable[ChunkMessage]) -> None:
        for capability, job_id, first in messages:
            queue, headers = self.queue_for(capability), {"task": TASK, "id": str(uuid4())}
            with self._connected() as connection:
                Producer(connection).publish(
                    ((job_id, first), {}, {}), queue.name, serializer="json", headers=headers
                )

    def ping(self) -> None:
        """It writes, since a server that a failover has demoted still answers a plain ping."""
        with self._connected() as connection:
            connection.default_channel.client.delete(*_PROBE_KEYS)

    def close(self) -> None:
        if self._connection is not None:
            self._connection.collect()
            self._connection = None

    @cached_property
    def _namespace(self) -> str:
        return hashlib.sha256(self._database.identity().encode()).hexdigest()[:12]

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
                raise self._explained(error) from None

    def _explained(self, error: Exception) -> ServiceError:
        url, cause = urlsplit(self._url), str(error).rstrip(".") or type(error).__name__
        broker = f"The broker {url.netloc.rpartition('@')[2]}"
        if re.search("in cluster mode|hash slot|same slot|cluster is down", cause.lower()):
            return UnusableBrokerError(f"{broker} is a Redis Cluster. Celery needs a single Redis.")
        if url.password:
            cause = cause.replace(url.password, "***").replace(unquote(url.password), "***")
        if "CERTIFICATE_VERIFY_FAILED" in cause:
            cause += ". Add ?ssl_ca_certs=FILE to its URL, or ?ssl_cert_reqs=none to trust anyone"
        return ServiceError(f"{broker} failed: {cause}.")
