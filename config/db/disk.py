"""Whether the database has room to grow."""

import shutil
from pathlib import Path

from django.db import OperationalError, connection

MEGABYTE = 1024 * 1024
# SQLite's write-ahead log alone grows to 4 MB.
FULL_BELOW = 5 * MEGABYTE
LOW_BELOW = 200 * MEGABYTE
DISK_FULL = "53100"


def free_bytes() -> int | None:
    """None if it is not known. PostgreSQL tells only when there are none."""
    if connection.vendor == "sqlite":
        return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free
    try:
        with connection.cursor() as cursor:
            # Spills into a temporary file, which needs new room and leaves nothing behind.
            cursor.execute("SET LOCAL work_mem = 64; SELECT count(*) FROM generate_series(1, 9999)")
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) != DISK_FULL:
            raise
        return 0
    return None
