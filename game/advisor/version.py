"""The files of weights, and a name for the advisor that changes whenever its answers may."""

import hashlib
from functools import cache
from pathlib import Path

from game.engine import Level

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
POINTS_WEIGHTS_FILE = WEIGHTS_FILE.with_name("weights-points.npz")

# By the number of piles. Raise a method's number with any change to its search.
_WEIGHTS = {4: WEIGHTS_FILE, 3: WEIGHTS_FILE.with_name("weights-expert.npz")}
_METHODS = {4: 4, 3: 1}


def weights_file(level: Level) -> Path:
    """Levels with the same piles share a network."""
    return _WEIGHTS[len(level.piles)]


@cache
def version_of(level: Level) -> str:
    """New weights for one level leave the others' stored reviews current."""
    digest = hashlib.sha256(weights_file(level).read_bytes()).hexdigest()
    return f"{_METHODS[len(level.piles)]}-{digest[:8]}"


VERSION = version_of(Level.CLASSIC)
