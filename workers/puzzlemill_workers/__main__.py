"""Runs a worker with as many processes as its one argument says, and the environment's settings."""

import logging
import os
import signal
import sys
import time
from contextlib import closing

from kombu import Queue

from puzzlemill.bank.database import Database
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.broker import Broker, UnusableBrokerError
from puzzlemill.generation.attempts import capabilities
from puzzlemill_workers.chores import WithoutFloods
from puzzlemill_workers.json_log import JsonFormatter
from puzzlemill_workers.worker import ChunkWorker

_log = logging.getLogger("puzzlemill_workers")


def run(settings: Settings, concurrency: int) -> None:
    # Celery would prefer these to its configuration, and they may be meant for another program.
    for variable in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[variable]
    from puzzlemill_workers.app import consume

    database = Database(settings, has_answered=True, connections=1)
    broker = Broker(database)
    queues = _wait_for_queues(broker)
    with closing(ChunkWorker(database, broker, concurrency)) as worker:
        try:
            consume(str(settings.broker), queues, worker)
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)  # A second one stops at once.
            worker.finish()


def _wait_for_queues(broker: Broker) -> list[Queue]:
    """Celery starts only once the broker is known to be usable, or it would retry without end."""
    while True:
        try:
            broker.ping()
            return [broker.queue_for(capability) for capability in capabilities()]
        except UnusableBrokerError:
            raise
        except ServiceError as error:
            _log.warning("%s Waiting for it.", error)
            time.sleep(1)


def _set_up_logging(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
    (handler,) = logging.getLogger().handlers
    handler.addFilter(WithoutFloods())
    if settings.log_format == "json":
        handler.setFormatter(JsonFormatter())
        logging.captureWarnings(True)
        # Celery announces its shutdown there, in plain text. The log goes to standard error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    for package in ("puzzlemill", "puzzlemill_workers"):
        logging.getLogger(package).setLevel(logging.INFO)


_settings = Settings.load()
_set_up_logging(_settings)
signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Until Celery takes it over.
try:
    run(_settings, int(sys.argv[1]))
except ServiceError as error:
    _log.error("%s", error)
    sys.exit(error.exit_status)
except KeyboardInterrupt:
    sys.exit(128 + signal.SIGINT)
