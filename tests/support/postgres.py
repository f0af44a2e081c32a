"""A real PostgreSQL on loopback, which can be stopped and started again."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

PASSWORD = "correct-horse"


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    on_path = [Path(found).resolve()] if (found := shutil.which("pg_ctl")) else []
    for program in [*on_path, *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)]:
        return program.parent
    raise FileNotFoundError("The tests need PostgreSQL's server, with pg_ctl on the PATH. tests/run installs it.")


class Postgres:
    def __init__(self, folder, is_durable):
        self._folder, self._is_durable, self._numbers = folder, is_durable, itertools.count()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._owner = {"user": "nobody"} if os.geteuid() == 0 else {}  # It refuses to run as root.
        if self._owner:
            shutil.chown(folder, **self._owner)
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        self._run(
            "initdb", "--username=admin", "--pwfile=password", "--auth=md5", "--encoding=UTF8", "--locale=C", "-N"
        )

    def _run(self, program, *words):
        command = [programs() / program, "--pgdata=data", *words]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._owner)
        assert done.returncode == 0, done.stderr

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self._is_durable}"
        self._run("pg_ctl", "start", "--log=log", "--options", options)

    def stop(self, mode="immediate"):
        """By default as in a crash."""
        self._run("pg_ctl", "stop", "--mode", mode)

    @contextmanager
    def away(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def url(self, database, user="admin"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"test{next(self._numbers)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def drop_database(self, url):
        """Its hundreds of files are far quicker to delete before they have reached the disk."""
        sql(self.url("postgres"), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


def sql(url, statement, values=None):
    with psycopg.connect(url, autocommit=True, options="-c search_path=webmorph") as db:
        cursor = db.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def running_postgres(is_durable=False):
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        server = Postgres(Path(folder), is_durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()
