"""Games with a known story, for replays and reviews."""

import random
from functools import cache

from game import advisor
from game.engine import PILES, STOCK, Level, Position, Status, shuffled_deal
from game.study import reviews
from solver_tasks.players import play_advisor
from solver_tasks.review import storing

from .factories import make_deal, play_moves, start


@cache
def planted_blunder(seed=0):
    """Cards, the advisor's win, and a game that follows it until one move locks the piles.

    That move's number comes last. It is searched for, so any advisor's weights will do.
    """
    rng = random.Random(seed)
    while True:
        cards = shuffled_deal(rng)
        won = play_advisor(cards, Level.CLASSIC)
        position = Position.start(cards)
        for number, move in enumerate(won.moves if won.status is Status.WON else (), start=1):
            for fatal in (STOCK + pile for pile in PILES if 8 <= position.placed < 44):
                after = position.play(fatal)
                if advisor.find_lock(after.view()) and advisor.advise(position.view()).chance > 0.6:
                    return cards, list(won.moves), _dumped(after), number
            position = position.play(move)


def _dumped(position):
    """The whole game, once the rest of the stock is thrown on one pile."""
    end = position.play_all(["sa"] * (48 - position.placed))
    return [*end.moves, *(["resign"] if end.status is Status.PLAYING else [])]


def blundered_game(user, make=make_deal):
    """A stored game with a planted blunder, and that move's number."""
    cards, solution, moves, number = planted_blunder()
    return play_moves(start(user, make(cards=cards, solution=solution)), moves), number


def work_off_reviews():
    """Do what a worker would."""
    while reviews.due().exists():
        storing.review_next()
