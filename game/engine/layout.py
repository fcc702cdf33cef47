"""The cards on the table, and how one card moves among them."""

from typing import NamedTuple

from .cards import FOUNDATIONS, PILES, SEQUENCES
from .errors import IllegalMove
from .facts import Fact
from .moves import STOCK


class Layout(NamedTuple):
    """Foundation heights (1 to 13) and waste piles (bottom to top).

    >>> Layout().move("sb", turned="4").move("b2", turned="K")
    Layout(foundations=(1, 2, 1, 1), piles=('', '', '', ''))
    """

    foundations: tuple[int, ...] = (1, 1, 1, 1)
    piles: tuple[str, ...] = ("", "", "", "")

    @property
    def home(self) -> int:
        """Cards on the foundations, the four starters included."""
        return sum(self.foundations)

    @property
    def needs(self) -> tuple[str, ...]:
        """The rank that each foundation takes next; empty once it is complete."""
        return tuple(
            sequence[height : height + 1]
            for sequence, height in zip(SEQUENCES, self.foundations, strict=True)
        )

    def card_moves(self, turned: str | None) -> list[str]:
        """Every legal card move, foundation plays first."""
        needs, letters = self.needs, PILES[: len(self.piles)]
        cards = (turned, *(pile[-1:] for pile in self.piles))
        plays = [
            source + target
            for source, card in zip(STOCK + letters, cards, strict=True)
            if card and card in needs
            for target, need in zip(FOUNDATIONS, needs, strict=True)
            if card == need
        ]
        return plays + [STOCK + pile for pile in letters] if turned else plays

    def move(self, move: str, turned: str | None) -> "Layout":
        """The layout after a well-written card move, or `IllegalMove` with the reason."""
        source, target = move[0], move[1]
        piles = list(self.piles)
        if source == STOCK:
            if not turned:
                raise IllegalMove(Fact("stock_empty"))
            card = turned
        elif source in PILES:
            pile = self._pile(source)
            if not piles[pile]:
                raise IllegalMove(Fact("pile_empty", pile=pile))
            piles[pile], card = piles[pile][:-1], piles[pile][-1]
        else:
            raise IllegalMove(Fact("from_foundation"))

        if target in FOUNDATIONS:
            return Layout(self._built_with(card, FOUNDATIONS.index(target)), tuple(piles))
        if target == STOCK:
            raise IllegalMove(Fact("to_stock"))
        if source != STOCK:
            raise IllegalMove(Fact("between_piles"))
        piles[self._pile(target)] += card
        return Layout(self.foundations, tuple(piles))

    def take_back(self, move: str) -> "Layout":
        """The layout before the pile-to-foundation play that was just made."""
        pile, foundation = PILES.index(move[0]), FOUNDATIONS.index(move[1])
        heights, piles = list(self.foundations), list(self.piles)
        heights[foundation] -= 1
        piles[pile] += SEQUENCES[foundation][heights[foundation]]
        return Layout(tuple(heights), tuple(piles))

    def _pile(self, letter: str) -> int:
        pile = PILES.index(letter)
        if pile >= len(self.piles):
            raise IllegalMove(Fact("no_such_pile", pile=pile, last_pile=len(self.piles) - 1))
        return pile

    def _built_with(self, card: str, foundation: int) -> tuple[int, ...]:
        heights = list(self.foundations)
        height = heights[foundation]
        need = SEQUENCES[foundation][height : height + 1]
        if not need:
            raise IllegalMove(Fact("foundation_complete", foundation=foundation))
        if card != need:
            raise IllegalMove(
                Fact("wrong_rank", foundation=foundation, needed_rank=need, rank=card)
            )
        heights[foundation] += 1
        return tuple(heights)
