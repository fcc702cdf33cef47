"""The files of weights, and a name for the advisor that changes whenever its answers may."""

import hashlib
from functools import cache
from pathlib import Path

from game.engine import Level

# By the number of piles. Raise a method's number with any change to its search.
_METHODS = {4: 4, 3: 1}


def weights_file(name: str) -> Path:
    """A level's `weights`, or "points"."""
    return Path(__file__).with_name("weights") / f"{name}.npz"


@cache
def version_of(level: Level) -> str:
    """New weights for one level leave the others' stored reviews current."""
    digest = hashlib.sha256(weights_file(level.rules.weights).read_bytes()).hexdigest()
    return f"{_METHODS[len(level.piles)]}-{digest[:8]}"
