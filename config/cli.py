"""Entry points: `manage.py` and the installed `calculation` command."""

import gc
import os
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from .db import connections, schema_check


def product_version() -> str:
    root = Path(__file__).resolve().parent.parent
    if (root / "manage.py").exists():  # a checkout, which is not installed
        return str(tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"])
    return version("calculation")


def manage(argv: list[str] | None = None) -> None:
    arguments = (argv or sys.argv)[1:]
    # Django would print its own.
    if "--version" in arguments:
        print(product_version())
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # Importing makes many lasting objects, which the default would walk again and again.
    gc.set_threshold(20_000)
    command = arguments[:1]
    if command != ["showmigrations"]:
        # To `health`, 1 is only a warning.
        schema_check.refuse_at_first_connection(exit_status=2 if command == ["health"] else 1)
    try:
        execute_from_command_line(argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Configuration error: {error}")
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        if connections.have_run_out():
            sys.exit(f"Database error: {connections.RAN_OUT}")
        cause = str(error).partition("\n")[0]
        sys.exit(
            f"Database error: {cause}. Check which one is set, and run `prepare` on a new one."
        )
    except KeyboardInterrupt:
        sys.exit(130)


def main() -> None:
    """Serve, unless the first argument names another management command."""
    arguments = sys.argv[1:]
    if arguments in (["--help"], ["-h"]):
        print("With no command, or only options, `calculation` runs `serve`.")
    elif not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    manage(["calculation", *arguments])
