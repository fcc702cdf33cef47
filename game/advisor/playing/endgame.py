"""Exact play once every card is known."""

from game.engine import STOCK, Layout
from game.engine.cards import FOUNDATIONS
from game.engine.score import CARD_POINTS, DIRECT_BONUS

MOST_POSITIONS = 2500


class Endgame:
    """A search for the most points. `stock` is the turned card, if one is left.

    Past `MOST_POSITIONS` it only finishes the line that it is on.
    """

    def __init__(self) -> None:
        self._gains: dict[tuple[Layout, str], int] = {}

    def best_move(self, layout: Layout, stock: str) -> str:
        return self._best(layout, stock)[1]

    def _gain_by(self, layout: Layout, stock: str, move: str) -> int:
        from_stock = move[0] == STOCK
        state = layout.move(move, stock[:1]), stock[from_stock:]
        if state not in self._gains:
            self._gains[state] = self._best(*state)[0]
        return self._gains[state] + (move[1] in FOUNDATIONS) * (
            CARD_POINTS + DIRECT_BONUS * from_stock
        )

    def _best(self, layout: Layout, stock: str) -> tuple[int, str]:
        ceiling = CARD_POINTS * (52 - layout.home) + DIRECT_BONUS * len(stock)
        best, choice = 0, ""
        for move in layout.card_moves(stock[:1]):
            gain = self._gain_by(layout, stock, move)
            if gain > best or not choice:
                best, choice = gain, move
            if best == ceiling or len(self._gains) > MOST_POSITIONS:
                break
        return best, choice
