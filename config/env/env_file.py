"""Settings from a file, read as Compose reads `.env`. A shell would run its values as code."""

import os
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from . import variables

VARIABLE = "CALCULATION_ENV_FILE"


def load() -> None:
    """The environment outranks the file. No error repeats a line, which may hold a secret."""
    if not (name := variables.text(VARIABLE)):
        return
    try:
        lines = Path(name).read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "Save it as UTF-8"
        raise ImproperlyConfigured(f"{VARIABLE}: {name} cannot be read. {cause}.") from None
    found = {}
    for number, line in enumerate(map(str.strip, lines), start=1):
        if setting := re.fullmatch(r"(?:export +)?(\w+) *= *([^\0]*)", line):
            found[setting[1]] = setting[2]
        elif line and not line.startswith("#"):
            raise ImproperlyConfigured(f"Line {number} of {name} must look like NAME=value.")
    os.environ.update(found | dict(os.environ))
