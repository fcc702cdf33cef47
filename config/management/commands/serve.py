import contextlib
import errno
import ipaddress
import os
import resource
import signal
import socket
import sys
import threading
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from config.db import connections, schema_check
from config.env import hosts
from config.env.data_folder import sole_use
from config.server.garbage import collect_for_ever
from config.server.uvicorn_config import server_config
from config.workers.start import start_background_threads
from frontend.site_texts import current

# Every socket is an open file. The second figure is for macOS, which may refuse the first.
OPEN_FILES = (65_536, 10_240)


class Command(BaseCommand):
    help = "Migrate, mint what a start needs, and serve. Without REDIS_URL, also run the worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="port to listen on; 0 for any")
        parser.add_argument(
            "--no-prepare", action="store_true", help="leave migrating and minting to `prepare`"
        )

    def handle(self, *args: Any, host: str, port: int, no_prepare: bool, **options: Any) -> None:
        schema_check.look_now()
        # Without Redis, a second server would neither hear this one nor share its limits.
        with contextlib.nullcontext() if settings.REDIS_URL else sole_use(settings.DATA_DIR):
            self._serve(host, port, no_prepare)

    def _serve(self, host: str, port: int, no_prepare: bool) -> None:
        _allow_many_sockets()
        listener = _listen(host, port)
        address, port = listener.getsockname()[:2]
        if not settings.CHOSEN_HOSTS:
            settings.ALLOWED_HOSTS.append(hosts.in_url(host))
        if not no_prepare:
            call_command("prepare")

        # A move needs the interpreter several times, and by default waits 5 ms for it each time.
        sys.setswitchinterval(0.001)
        config = server_config()
        config.load()
        if not settings.CHOSEN_HOSTS and not ipaddress.ip_address(address).is_loopback:
            settings.ALLOWED_HOSTS += hosts.own_names()
            config.loaded_app = hosts.allowing_own_addresses(config.loaded_app)
        if not settings.REDIS_URL:
            start_background_threads()
        threading.Thread(target=collect_for_ever, name="garbage", daemon=True).start()
        threading.Thread(target=connections.share_for_ever, name="sharing", daemon=True).start()
        threading.Thread(target=current.refresh_for_ever, name="texts", daemon=True).start()

        listener.listen(config.backlog)
        found_at = hosts.whereabouts(host, address, port)
        self.stdout.write(f"{settings.SITE_NAME} is at {found_at} (Ctrl-C stops it)")
        self.stdout.flush()
        # Uvicorn raises its signal again after shutting down; both then end up here.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[listener])
        _exit_at_once()


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


def _listen(host: str, port: int) -> socket.socket:
    """Bind before the slow steps, so that a taken port is reported at once."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address[0], port))
    except OverflowError as error:
        raise CommandError(f"{port} is not a port. Choose one from 1 to 65535.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
    return listener


def _exit_at_once() -> None:
    # A background thread may be inside compiled code, which does not survive Python's teardown.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)
