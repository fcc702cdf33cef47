"""Move notation: from and to, with `s` the stock, `a`-`d` the piles and `1`-`4` the foundations."""

from .cards import FOUNDATIONS, PILES
from .errors import MalformedMove
from .facts import Fact

STOCK = "s"
UNDO = "undo"
RESIGN = "resign"

_PLACES = STOCK + PILES + FOUNDATIONS
_WELL_FORMED = frozenset([UNDO, RESIGN, *(a + b for a in _PLACES for b in _PLACES)])


def check_move(move: str) -> str:
    """Return the move if it is well written, whether or not any position allows it.

    >>> check_move("b3")
    'b3'
    >>> check_move("s5")
    Traceback (most recent call last):
    game.engine.errors.MalformedMove: {'kind': 'not_a_move', 'text': "'s5'"}
    """
    if move not in _WELL_FORMED:
        raise MalformedMove(Fact("not_a_move", text=repr(move[:12])))
    return move
