"""Throwaway databases and Redis servers, on loopback."""

import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import redis

from .waiting import eventually


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def program(name, package):
    """The program's path, or a skip that says what to install."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), reverse=True)
    found = str(debian[0]) if debian else shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"{name} is not installed: install the package {package}")


class Service:
    def __init__(self):
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="calculation-service-")
        self.process = None
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}

    def launch(self, *command):
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.options)
        eventually(self.answers)
        return self

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Service):
    def __init__(self):
        self.programs = Path(program("initdb", "postgresql")).parent
        super().__init__()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        settings = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self.programs / "initdb", *settings, "data"], check=True, **self.options)

    def start(self, durable=False, options=()):
        settings = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *options]
        return self.launch(self.programs / "postgres", *settings, *([] if durable else ["-F"]))

    def stop(self):
        if self.process and self.process.poll() is None:
            stop = [self.programs / "pg_ctl", "stop", "-D", "data", "-m", "fast"]
            subprocess.run(stop, check=True, **self.options)
            self.process.wait()

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def query(self, sql, *parameters):
        with psycopg.connect(self.url) as connection:
            return connection.execute(sql, parameters).fetchall()

    def dump(self):
        return subprocess.check_output([self.programs / "pg_dump", self.url])

    def load(self, dump):
        command = [self.programs / "psql", "-X", "-v", "ON_ERROR_STOP=1", self.url]
        subprocess.run(command, input=dump, stdout=subprocess.DEVNULL, check=True)


class SQLite:
    def __init__(self, path):
        self.path = path

    def query(self, sql):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.serialize()

    def load(self, dump):
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(dump)


class PgBouncer(Service):
    def __init__(self, postgres, mode, sessions):
        self.program = program("pgbouncer", "pgbouncer")
        super().__init__()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        Path(self.folder, "settings.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\ndefault_pool_size = {sessions}\n"
        )
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"

    def start(self):
        return self.launch(self.program, "settings.ini")

    answers, query = Postgres.answers, Postgres.query


class Redis(Service):
    def __init__(self):
        self.program = program("redis-server", "redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self, *options):
        return self.launch(
            self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *options
        )

    def answers(self):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", self.port)):
                return False
        with redis.Redis.from_url(self.url) as client:
            return client.ping()
