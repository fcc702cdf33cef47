"""The folder that holds what one machine needs: the database, the secret key, static files."""

import contextlib
import fcntl
import os
import stat
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.utils.crypto import get_random_string

PREPARING_SECONDS = 600


def open_data_folder(chosen: str, source_root: Path) -> Path:
    if chosen:
        folder = Path(chosen).expanduser().resolve()
    elif (source_root / "manage.py").exists():
        folder = source_root / "data"
    else:
        shared = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
        folder = Path(shared) / "calculation"
    try:
        # Private: the database holds the dailies to come.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for data ({error.strerror}). Set CALCULATION_DATA_DIR."
        ) from error
    return folder


def keep_private(database: Path) -> None:
    """Its folder may be one that others can read. SQLite gives its side files the same mode."""
    # If this fails, opening the database will say why, or its owner has chosen to share it.
    with contextlib.suppress(OSError):
        if database.name != ":memory:" and not database.exists():
            database.touch(mode=0o600)
        for path in (database, Path(f"{database}-wal"), Path(f"{database}-shm")):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & stat.S_IRWXO:
                path.chmod(mode & stat.S_IRWXU)


def offer_to_numba(folder: Path) -> None:
    """Compiled code is kept beside its source, or here if the installation is read-only."""
    if not os.environ.get("NUMBA_CACHE_DIR"):
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "numba")
        os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "InTreeCacheLocator,UserProvidedCacheLocator"


@contextlib.contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """The system lifts the lock when its holder dies, so none is ever stale."""
    advice = "set CALCULATION_DATA_DIR to another folder"
    try:
        lock = (folder / "serving.lock").open("a+b", buffering=0)
    except OSError as error:
        raise CommandError(f"Cannot write in {folder} ({error.strerror}): {advice}.") from error
    with lock:
        if not _try_lock(lock.fileno()):
            lock.seek(0)
            holder = lock.read().decode() or "Another process"
            raise CommandError(
                f"{holder} is already serving the data in {folder}. Stop it, or {advice}."
            )
        lock.truncate(0)
        # A full disk must not stop the start.
        with contextlib.suppress(OSError):
            lock.write(f"Process {os.getpid()}".encode())
        yield


@contextlib.contextmanager
def turn_to_prepare(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which may be read-only if the database is elsewhere."""
    give_up_at, descriptor = time.monotonic() + PREPARING_SECONDS, os.open(folder, os.O_RDONLY)
    try:
        while not _try_lock(descriptor):
            if time.monotonic() > give_up_at:
                raise CommandError(f"Another process is still preparing the data in {folder}.")
            time.sleep(0.2)
        yield
    finally:
        os.close(descriptor)


def stored_secret_key(folder: Path) -> str:
    """The folder's key, generated on first use."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            _create_once(path, get_random_string(64))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep a secret key in {folder} ({error.strerror}). Set SECRET_KEY."
        ) from error


def _create_once(path: Path, text: str) -> None:
    # Linking never overwrites, so processes that start together agree on one whole key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
