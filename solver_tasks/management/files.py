import sys
from pathlib import Path

from django.core.management import CommandError


def read_input(name: str) -> bytes:
    """The bytes of a file named on the command line, where `-` is standard input."""
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
