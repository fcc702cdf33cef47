"""What the solver hands back."""

from enum import StrEnum
from typing import NamedTuple


class Outcome(StrEnum):
    WON = "won"
    UNWINNABLE = "unwinnable"  # proved
    UNKNOWN = "unknown"  # the budget ran out


class Solution(NamedTuple):
    result: Outcome
    moves: tuple[str, ...] = ()
