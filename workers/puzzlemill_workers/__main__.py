"""Runs a worker with as many processes as its one argument says, and the environment's settings."""

import os
import socket
import sys

from puzzlemill.core.kernel import load_compiler
from puzzlemill_workers.app import app

# Loaded before the fork, so that processes share it and a replacement starts at once.
load_compiler()

app.worker_main(
    [
        "--quiet",
        "worker",
        f"--concurrency={sys.argv[1]}",
        f"--hostname={os.getpid()}@{socket.gethostname()}",
        "--without-gossip",
        "--without-heartbeat",
        "--without-mingle",
    ]
)
