"""The Celery app, its settings and its one task.

Celery only carries calls to take a chunk. Recovery is the reconciler's, from the database, so
Celery's own ways to redeliver are off: they are slow, and some bring a worker down. Nor are its
processes used, which must be forked, and cannot be stopped or added to without remote control. The
task runs in the consumer itself, so a worker reads no message while it has no process free.
"""

import os
import socket
import warnings
from collections.abc import Sequence

from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning
from kombu import Queue

from puzzlemill.dispatch.broker import TASK, TRANSPORT_OPTIONS
from puzzlemill_workers.worker import ChunkWorker


def consume(url: str, queues: Sequence[Queue], worker: ChunkWorker) -> None:
    """Hand each message to the worker, until a signal says to stop."""
    app = Celery("puzzlemill", broker=url, fixups=set())
    app.conf.update(
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,
        broker_transport_options=TRANSPORT_OPTIONS,
        task_queues=queues,
        task_ignore_result=True,
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_redirect_stdouts=False,
    )
    # Celery warns of a default that is to change, although the setting is given above.
    warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)

    def take_chunk(job_id: int, first: int) -> None:
        worker.take(job_id, first)

    def shut_down(how: str, **_: object) -> None:
        worker.drain(abandoning=how == "Cold")

    app.task(name=TASK)(take_chunk)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # This keeps ours.
    signals.worker_ready.connect(lambda **_: worker.start(), weak=False)
    signals.worker_shutting_down.connect(shut_down)
    app.worker_main(
        [
            "--quiet",
            "worker",
            "--pool=solo",
            f"--hostname={os.getpid()}@{socket.gethostname()}",
            "--without-gossip",
            "--without-heartbeat",
            "--without-mingle",
        ]
    )
