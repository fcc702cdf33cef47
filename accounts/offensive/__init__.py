"""Whether a name is plainly obscene or hateful.

Refusing somebody's real name is worse than missing a bad one, which players can report. So a
listed word counts only where it stands as a word, unless no ordinary word could contain it.
"""

import hashlib
from functools import cache
from importlib import resources

import safetype

from .letters import readings
from .search import breaks_a_rule


def is_offensive(text: str) -> bool:
    return any(map(breaks_a_rule, readings(text)))


@cache
def version() -> str:
    """Changes with the library's release and with any change to this package."""
    digest = hashlib.sha256(safetype.__version__.encode())
    for file in sorted(resources.files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".py"):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
