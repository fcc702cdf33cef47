import contextlib
import gzip
import os
import stat
import sys
import tempfile
from pathlib import Path
from typing import IO, Any, cast

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFault

from config.ops.backups import BackupError, write_backup


class Command(BaseCommand):
    help = "Write the whole database to a file that `restore` reads on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="gzipped unless it ends in .jsonl; - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            rows = _to_standard_output() if file == "-" else _to_file(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except (BackupError, DatabaseFault) as error:
            raise CommandError(error) from error
        self.stderr.write(f"Backed up {rows:,} rows.", style_func=str)


def _gzipped(output: IO[bytes]) -> int:
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=output) as packed:
        return write_backup(cast(IO[bytes], packed))


def _to_standard_output() -> int:
    # A shell's `>` makes a file that everyone can read.
    with contextlib.suppress(OSError):
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fchmod(sys.stdout.fileno(), 0o600)
    return _gzipped(sys.stdout.buffer)


def _to_file(path: Path) -> int:
    # A failed run must not destroy the last good backup of that name.
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            rows = write_backup(output) if path.suffix == ".jsonl" else _gzipped(output)
            output.flush()
            os.fsync(output.fileno())
        draft.replace(path)
    return rows
