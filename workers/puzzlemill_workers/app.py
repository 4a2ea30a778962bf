"""The Celery app, its settings and its one task.

Celery only carries calls to take a chunk. Recovery is the reconciler's, from the database, so
Celery's own ways to redeliver are off: they are slow, and some bring a worker down.
"""

import logging
import os
import warnings
from functools import cache
from typing import Any

from celery import Celery, bootsteps, signals
from celery.exceptions import CPendingDeprecationWarning
from kombu import Queue

from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.broker import TASK, TRANSPORT_OPTIONS, queue_for
from puzzlemill.generation.attempts import capabilities
from puzzlemill_workers.heartbeat import Heartbeat
from puzzlemill_workers.process import RENEWALS_A_LEASE, WorkerProcess

_settings = Settings.load()
_heartbeat = Heartbeat(_settings.lease_seconds / RENEWALS_A_LEASE)

# Celery would prefer these to its configuration, and they may be meant for another program.
for _variable in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_variable]

app = Celery("puzzlemill", broker=_settings.broker)
app.conf.update(
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_channel_error_retry=True,
    broker_transport_options=TRANSPORT_OPTIONS,
    task_queues=[Queue(queue_for(capability)) for capability in capabilities()],
    task_ignore_result=True,
    # A process takes a message only when it is free to act on it.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    # Requeueing the task of a killed process would loop for ever on a chunk that kills it.
    task_reject_on_worker_lost=False,
    # A soft limit is a signal, which a compiled loop never sees.
    task_time_limit=_settings.chunk_limit_seconds,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    worker_proc_alive_timeout=60,
    worker_redirect_stdouts=False,
)


class _HeartbeatStep(bootsteps.StartStopStep):  # type: ignore[misc]
    """Beats from the main process's event loop, for as long as that takes messages."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, consumer: Any) -> None:
        _heartbeat.beat()
        self._timer = consumer.timer.call_repeatedly(_heartbeat.seconds, _heartbeat.beat)

    def stop(self, consumer: Any) -> None:
        if self._timer:
            self._timer.cancel()


@cache
def _process() -> WorkerProcess:
    """Made after the fork, since a database connection carried across one gives wrong results."""
    return WorkerProcess(_settings, _heartbeat)


def _take_chunk(job_id: int, first: int) -> None:
    _process().take(job_id, first)


def _set_up_logging(**_: object) -> None:
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
    logging.getLogger("puzzlemill").setLevel(logging.INFO)
    logging.getLogger("puzzlemill_workers").setLevel(logging.INFO)
    # Celery warns of a default that is to change, although the setting is given above.
    warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
    for handler in logging.getLogger().handlers:
        handler.addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Celery logs one for each lost connection and killed process, which are routine here."""
    if (
        not record.name.startswith(("puzzlemill", "celery.app.trace"))
        and record.levelno < logging.CRITICAL
    ):
        record.exc_info = None
    return True


app.steps["consumer"].add(_HeartbeatStep)
app.task(name=TASK)(_take_chunk)
signals.setup_logging.connect(_set_up_logging)
signals.worker_process_init.connect(lambda **_: _process().start(), weak=False)
signals.worker_process_shutdown.connect(lambda **_: _process().stop(), weak=False)
