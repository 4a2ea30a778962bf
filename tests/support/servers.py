"""Throwaway Redis, PostgreSQL and PgBouncer on free loopback ports. Benchmarks use them too."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.commands import wait_until

PASSWORD = "throwaway-s3cret"


class MissingProgramError(Exception):
    pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find(program, package):
    # Debian keeps PostgreSQL's server programs off the PATH, and PgBouncer off a user's.
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
    ]
    if found := shutil.which(program, path=os.pathsep.join(folders)):
        return Path(found)
    raise MissingProgramError(f"{program} is missing. Install it: apt-get install {package}")


def server_folder(files):
    """A folder of these files, and `Popen`'s options to run a server there, which refuses root."""
    folder = Path(tempfile.mkdtemp(prefix="puzzlemill-server-"))
    options = {"cwd": folder}
    for name, content in files.items():
        (folder / name).write_text(content)
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        for path in (folder, *folder.iterdir()):
            os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return folder, options


class Server:
    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def restart(self):
        self.stop()
        self.start()

    def _launch(self, command, answer, **options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(list(map(str, command)), **quiet, **options)

        def is_up():
            assert self.process.poll() is None, f"{command[0]} did not start."
            with suppress(redis.RedisError, psycopg.OperationalError):
                return answer()

        wait_until(is_up)

    def _end(self, how):
        self.process.send_signal(how)
        self.process.wait()


class Redis(Server):
    """It saves nothing, so a restart empties it."""

    def __init__(self, flags=("--save", ""), password=PASSWORD):
        super().__init__()
        self._flags = [
            "--bind",
            "127.0.0.1",
            "--port",
            self.port,
            "--requirepass",
            password,
            *flags,
        ]
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0"

    def start(self):
        command = [find("redis-server", "redis-server"), *self._flags]
        self._launch(command, lambda: self.command("PING"))

    def stop(self):
        self._end(signal.SIGKILL)

    def command(self, *words):
        with redis.Redis.from_url(self.url, retry=None) as client:
            return client.execute_command(*words)


class Postgres(Server):
    def __init__(self, durable=False):
        super().__init__()
        self._programs = find("initdb", "postgresql").resolve().parent
        self._durable = durable
        self._folder, self._owner = server_folder({"password": PASSWORD})
        flags = "-D data -U puzzlemill -A scram-sha-256 --pwfile password -E UTF8 --no-locale -N"
        command = [self._programs / "initdb", *flags.split()]
        subprocess.run(command, check=True, capture_output=True, **self._owner)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, name="postgres"):
        return f"postgresql://puzzlemill:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, name=None, encoding="UTF8"):
        name = name or f"bank_{secrets.token_hex(4)}"
        self._run(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
        return self.url(name)

    def cut_connections(self):
        self._run(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE application_name = 'puzzlemill'"
        )

    def start(self):
        flags = ["-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        flags += [] if self._durable else ["-F"]
        self._launch(
            [self._programs / "postgres", *flags], lambda: self._run("SELECT 1"), **self._owner
        )

    def stop(self):
        """At once, as in a crash: the next start has to recover from the log."""
        self._end(signal.SIGQUIT)

    def _run(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)
        return True


class PgBouncer(Server):
    """In transaction mode: each of a client's transactions may get another server connection."""

    def __init__(self, postgres):
        super().__init__()
        self._program, self._postgres = find("pgbouncer", "pgbouncer"), postgres
        settings = [
            "[databases]",
            f"* = host=127.0.0.1 port={postgres.port}",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = scram-sha-256",
            "auth_file = users",
            "pool_mode = transaction",
            "server_round_robin = 1",
        ]
        files = {"settings": "\n".join(settings), "users": f'"puzzlemill" "{PASSWORD}"\n'}
        self._folder, self._owner = server_folder(files)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def before(self, url):
        """The URL that reaches the same database through the pooler."""
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def start(self):
        def answer():
            with psycopg.connect(self.before(self._postgres.url())):
                return True

        self._launch([self._program, "settings"], answer, **self._owner)

    def stop(self):
        self._end(signal.SIGKILL)
