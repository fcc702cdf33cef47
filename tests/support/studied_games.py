"""Games with a known story, for replays and reviews."""

import random
from functools import cache
from importlib import import_module

from game import advisor
from game.advisor.judging import MISTAKE, judge
from game.engine import STOCK, Level, Position, Status, shuffled_deal
from game.study import reviews
from solver_tasks import solver
from solver_tasks.players import play_advisor
from solver_tasks.review import storing

from .factories import make_deal, play_moves, start


@cache
def planted_blunder(seed=0, level=Level.CLASSIC):
    """Cards, the advisor's win, and a game that follows it until one move locks the piles.

    That move's number comes last. It is searched for, so any advisor's weights will do.
    """
    rng = random.Random(seed)
    while True:
        cards = shuffled_deal(rng)
        won = play_advisor(cards, level)
        position = Position.start(cards, level)
        for number, move in enumerate(won.moves if won.status is Status.WON else (), start=1):
            for fatal in (STOCK + pile for pile in level.piles if 8 <= position.placed < 44):
                after = position.play(fatal)
                if advisor.find_lock(after.view()) and advisor.advise(position.view()).chance > 0.6:
                    return cards, list(won.moves), _dumped(after), number
            position = position.play(move)


@cache
def risky_win():
    """Cards, and the solver's win after a move to pile D, in which a move looks a mistake."""
    rng = random.Random(0)
    while True:
        first = Position.start(shuffled_deal(rng))
        line = solver.solve(first.play("sd"), work=2000).moves
        if any(each.cost >= MISTAKE for each in judge(first, ["sd", *line], 1, None)):
            return first.deal, list(line)


def _dumped(position):
    """The whole game, once the rest of the stock is thrown on one pile."""
    end = position.play_all(["sa"] * (48 - position.placed))
    return [*end.moves, *(["resign"] if end.status is Status.PLAYING else [])]


def blundered_game(user, make=make_deal):
    """A stored game with a planted blunder, and that move's number."""
    cards, solution, moves, number = planted_blunder()
    return play_moves(start(user, make(cards=cards, solution=solution)), moves), number


def released_findings(game):
    """Findings that release 0.1 stored, as the migrations leave them."""
    migration = import_module("game.migrations.0018_facts_for_english")
    return migration.findings_as_facts(first_format_findings(game))


def first_format_findings(game):
    """With a point of no return left unproved."""
    rated = {"chance": 0.4, "best": "sd", "best_chance": 0.9, "verdict": "blunder", "luck": 0.0}
    words = {"better": "put it on pile D", "reason": "It covers nothing there."}
    return {
        "moves": [{"move": move} | rated | words for move in game.moves],
        "start_chance": 0.9,
        "accuracy": 50,
        "skill": -0.5,
        "luck": -0.4,
        "too_late": 0.0,
        "moments": [1],
        "no_return": {"after": 0, "line": game.deal.solution, "proved": False},
        "lock": None,
    }


def work_off_reviews():
    """Do what a worker would."""
    while reviews.due().exists():
        storing.review_next()
