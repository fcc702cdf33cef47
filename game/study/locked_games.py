"""When a game's piles locked, and where to pick it up again. Both come from its views alone."""

from bisect import bisect_left
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

from .. import advisor
from ..engine import PILES, STOCK, Position, View, rank_label
from ..engine.marks import proves_free
from ..models import Game
from ..service.advisors import STUDY
from ..wording import say

# Just before a lock, every place for the turned card may be as bad as the one that was chosen.
FAIR_CHANCE = 0.5


class Locking(NamedTuple):
    lock: advisor.Lock
    # As it stood after the move that locked the piles.
    view: View
    # No stock card has been placed since, so that move can be taken back.
    undo_helps: bool

    @property
    def reason(self) -> str:
        return say(self.lock.reason)

    @property
    def blamed(self) -> dict[str, list[str]]:
        """The ranks to blame by their pile's letter, from the bottom."""
        return {
            PILES[pile].upper(): [rank_label(self.view.piles[pile][depth]) for _, depth in cards]
            for pile, cards in groupby(sorted(self.lock.cards), itemgetter(0))
        }


def first_lock(game: Game) -> Locking | None:
    """Raises `TryAgain` if the advisor is busy."""
    if proves_free(game.position.layout, game.marks) or not _lock_in(game.position.view()):
        return None
    views = _views(game)
    # Piles that are locked stay so, whatever is played after.
    view = views[bisect_left(views[:-1], True, key=lambda each: bool(_lock_in(each)))]
    lock = _lock_in(view)
    since = game.position.moves[len(view.moves) - 1 :]
    return Locking(lock, view, all(move[0] != STOCK for move in since)) if lock else None


def moves_before(locking: Locking, game: Game) -> list[str]:
    """The game up to a late moment before its lock at which it could well be won."""

    def is_poor(view: View) -> bool:
        return STUDY.ask(advisor.advise, view).chance < FAIR_CHANCE

    views = _views(game)[: len(locking.view.moves)]
    if is_poor(views[-1]):
        views = views[: max(1, bisect_left(views[:-1], True, key=is_poor))]
    return list(views[-1].moves)


def _lock_in(view: View) -> advisor.Lock | None:
    return STUDY.ask(advisor.find_lock, view)


def _views(game: Game) -> list[View]:
    positions = accumulate(game.position.moves, Position.play, initial=game.deal.first_position())
    return [position.view() for position in positions]
