"""A name for the advisor that changes whenever its answers may."""

import hashlib
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_METHOD = 4  # raise it with any change to the search

VERSION = f"{_METHOD}-{hashlib.sha256(WEIGHTS_FILE.read_bytes()).hexdigest()[:8]}"
