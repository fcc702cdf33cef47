"""The folder that holds what one machine needs: the database, the secret key, static files."""

import contextlib
import os
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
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
