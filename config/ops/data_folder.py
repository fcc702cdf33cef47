"""The folder that holds what one machine needs: the database, the secret key, static files."""

import contextlib
import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.utils.crypto import get_random_string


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


def offer_to_numba(folder: Path) -> None:
    """Compiled code is kept beside its source, or here if the installation is read-only."""
    if not os.environ.get("NUMBA_CACHE_DIR"):
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "numba")
        os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "InTreeCacheLocator,UserProvidedCacheLocator"


@contextlib.contextmanager
def sole_use(folder: Path, purpose: str, patience: float = 0) -> Iterator[None]:
    """The system lifts this lock when its holder dies, so none is ever stale."""
    give_up_at = time.monotonic() + patience
    with (folder / f"{purpose}.lock").open("a+") as lock:
        while not _try_lock(lock.fileno()):
            if time.monotonic() >= give_up_at:
                lock.seek(0)
                holder = lock.read() or "Another process"
                raise CommandError(
                    f"{holder} is already {purpose} the data in {folder}. "
                    "Stop it, or set CALCULATION_DATA_DIR to another folder."
                )
            time.sleep(0.2)
        lock.truncate(0)
        # Unbuffered and optional, so that a full disk does not stop the start.
        with contextlib.suppress(OSError):
            os.write(lock.fileno(), f"Process {os.getpid()}".encode())
        yield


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
