import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFault

from config.ops.backups import BackupError, restore_backup


class Command(BaseCommand):
    help = "Fill an empty database from a backup of this or any earlier release."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file made by `backup`, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            # A restore reads twice, which standard input cannot do.
            with tempfile.TemporaryFile() if file == "-" else Path(file).open("rb") as source:
                if file == "-":
                    shutil.copyfileobj(sys.stdin.buffer, source)
                rows = restore_backup(source)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except BackupError as error:
            raise CommandError(error) from error
        except (DatabaseFault, ValidationError, LookupError, TypeError, ValueError) as error:
            raise CommandError(f"The backup could not be restored: {error!r}") from error
        self.stderr.write(f"Restored {rows:,} rows.", style_func=str)
