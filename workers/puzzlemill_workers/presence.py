"""A worker's rows in the database: one for each of its processes, while it can do work."""

import logging
import secrets
import socket
import threading

from sqlalchemy import Connection

from puzzlemill.bank.chunks import Worker, record_heartbeat, unregister_worker
from puzzlemill.bank.database import Database
from puzzlemill.dispatch.broker import Broker
from puzzlemill.generation.attempts import capabilities
from puzzlemill.processes.pool import Pool

_log = logging.getLogger(__name__)


class Presence:
    def __init__(self, database: Database, broker: Broker, pool: Pool) -> None:
        self._database, self._broker, self._pool = database, broker, pool
        self._capabilities = tuple(capabilities())
        self._random_part = secrets.token_hex(4)
        self._registered: list[Worker] = []
        self._has_ended, self._lock = False, threading.Lock()

    def beat(self) -> None:
        """Register, but only while the broker answers. Without it, no message could arrive."""
        self._broker.ping()
        with self._lock:
            if self._has_ended:
                return
            is_first, process_ids = not self._registered, self._pool.keep_started()
            self._register([self._row_for(each) for each in process_ids])
        for process_id in process_ids if is_first else []:
            _log.info("Ready for chunks from %s, in process %d.", self._database, process_id)

    def end(self) -> None:
        with self._lock:
            self._has_ended = True
            self._register([])

    def _row_for(self, process_id: int) -> Worker:
        name = f"{socket.gethostname()}:{process_id}:{self._random_part}"
        return Worker(name, self._capabilities, self._database.settings.lease_seconds)

    def _register(self, alive: list[Worker]) -> None:
        def replace_rows(connection: Connection) -> None:
            for gone in set(self._registered).difference(alive):
                unregister_worker(connection, gone)
            for each in alive:
                record_heartbeat(connection, each)

        self._database.write(replace_rows)
        self._registered = alive
