import operator
from collections.abc import Callable, Collection
from typing import Any

from game.engine import Level
from game.models import Deal

from .dealing import UnsoundSolution, deal_until_fair

__all__ = ["Ask", "UnsoundSolution", "fair_deal"]

# `ask(function, *arguments)` runs a search, here or in another process.
Ask = Callable[..., Any]


def fair_deal(level: Level, grades: Collection[int], ask: Ask = operator.call) -> Deal:
    """Unsaved."""
    return Deal(level=level, **ask(deal_until_fair, level, grades))
