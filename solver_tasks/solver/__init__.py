"""Search that knows the stock. Importing it is cheap: numba is loaded at first use."""

from game.engine import STOCK_CARDS, Position

from .solution import Outcome, Solution

DEFAULT_SECONDS = 10.0
WORK_A_SECOND = 400_000


def solve(
    position: Position, seconds: float = DEFAULT_SECONDS, *, work: int | None = None
) -> Solution:
    """Look for a win from this position for about `seconds`, not counting compilation.

    Given `work`, it ignores the clock and looks at about that many plans, so the answer is always
    the same. `WORK_A_SECOND` is a rough rate of exchange.

    The line begins with `undo` only if no win was found without it. A resigned or expired game
    is solved from where its cards lie.
    """
    from .search import search

    return search(position, seconds, work)


def warm() -> None:
    """Load the weights and compile the solver's kernels."""
    solve(Position.start(STOCK_CARDS))
