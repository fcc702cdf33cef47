"""A release does not start on data that a later one has migrated.

A process is judged once, at its first connection. One that was running before an upgrade goes on
until it is restarted, or a rolling restart would take every process away at once.
"""

import contextlib
import os
import sys
from typing import Any

from django.db import Error as DatabaseFault
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.migrations.loader import MigrationLoader


def later_migration() -> str:
    """One that the database has had and this release does not know, if there is any."""
    loader = MigrationLoader(connection)
    replaced = {key for each in loader.replacements.values() for key in each.replaces}
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced
    return ".".join(min(unknown, default=()))


def refuse_at_first_connection(exit_status: int) -> None:
    def judge(**kwargs: Any) -> None:
        if name := later_migration():
            connection.close()
            print(
                f"The data is from a later release ({name}) and was left alone. "
                "Upgrade, or restore a backup of this release into an empty database.",
                file=sys.stderr,
                flush=True,
            )
            # If the database was away at the start, this may be any thread of a running server.
            os._exit(exit_status)
        connection_created.disconnect(judge)

    connection_created.connect(judge, weak=False)


def look_now() -> None:
    """For a process that would not connect until it has work, and outlasts an outage."""
    with contextlib.suppress(DatabaseFault), contextlib.closing(connection):
        connection.ensure_connection()
