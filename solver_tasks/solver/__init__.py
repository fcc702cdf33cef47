"""Search that knows the stock. Importing it is cheap: numba is loaded at first use."""

from game.engine import STOCK_CARDS, Position

from .solution import Outcome, Solution

__all__ = ["DEFAULT_SECONDS", "Outcome", "Solution", "solve", "warm"]

DEFAULT_SECONDS = 10.0


def solve(position: Position, seconds: float = DEFAULT_SECONDS) -> Solution:
    """Look for a win from this position for about `seconds`, not counting compilation.

    The line begins with `undo` only if no win was found without it. A resigned or expired game
    is solved from where its cards lie.
    """
    from .search import search

    return search(position, seconds)


def warm() -> None:
    """Load the weights and compile the solver's kernels."""
    solve(Position.start(STOCK_CARDS))
