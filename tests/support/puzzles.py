"""Puzzles to test with, and a search that shares no code with the advisor to check them by."""

import copy
import random
from functools import cache
from itertools import chain, islice

from game.engine import SEQUENCES, STOCK, STOCK_CARDS, Level
from game.models.games import new_game_id
from game.puzzles.answers import answers_of


def _games(level):
    """The puzzles of each, the same every time."""
    from solver_tasks.puzzles.finding import puzzles_of_a_game

    rng = random.Random(1)
    return (puzzles_of_a_game(rng, level) for _ in range(200))


@cache
def found_puzzles():
    """A few games' worth, with two that are proved and one whose marks have to change."""
    found = []
    for puzzles in _games(Level.CLASSIC):
        found += puzzles
        proved = sum(each.proof != "estimate" for each in found)
        if proved >= 2 and any(each.theme == "changing-marks" for each in found):
            return found
    raise AssertionError("The finder no longer finds every kind.")


@cache
def expert_puzzles():
    return list(islice(chain.from_iterable(_games(Level.EXPERT)), 6))


@cache
def _first_puzzle(level):
    return next(chain.from_iterable(_games(level)))


def every_puzzle():
    return [*found_puzzles(), *expert_puzzles()]


def make_puzzle(expert=False, **fields):
    puzzle = copy.copy(_first_puzzle(Level.EXPERT if expert else Level.CLASSIC))
    puzzle._state.adding = True
    vars(puzzle).update({"id": new_game_id(), "rating": 1000} | fields)
    puzzle.save(force_insert=True)
    return puzzle


def right_move(puzzle):
    return next(each.move for each in answers_of(puzzle).values() if each.accepted)


def wrong_move(puzzle):
    return next(each.move for each in answers_of(puzzle).values() if not each.accepted)


def can_clear(layout):
    """Whether all goes home when each card that is not on the table comes just as it is needed."""
    met = set()

    def search(heights, piles, spare):
        if not any(piles):
            return True
        if (heights, piles) in met:
            return False
        met.add((heights, piles))
        for at, height in enumerate(heights):
            if not (rank := SEQUENCES[at][height : height + 1]):
                continue
            built = (*heights[:at], height + 1, *heights[at + 1 :])
            for pile, cards in enumerate(piles):
                rest = (*piles[:pile], cards[:-1], *piles[pile + 1 :])
                if cards.endswith(rank) and search(built, rest, spare):
                    return True
            if rank in spare and search(built, piles, spare.replace(rank, "", 1)):
                return True
        return False

    spare = STOCK_CARDS
    home = [row[1:height] for row, height in zip(SEQUENCES, layout.foundations, strict=True)]
    for rank in "".join([*home, *layout.piles]):
        spare = spare.replace(rank, "", 1)
    return search(layout.foundations, layout.piles, spare)


def true_chance(view, move, look_ahead=True):
    """By every order of the unseen cards. Without `look_ahead`: 0 for a sure lock, else 1."""

    @cache
    def chance(layout, turned, unseen):
        if not can_clear(layout):
            return 0.0
        if turned:
            best = 0.0
            for each in layout.card_moves(turned):
                if (best := max(best, after(layout, turned, unseen, each))) == 1:
                    break
            return best
        turns = [chance(layout, rank, unseen.replace(rank, "", 1)) for rank in unseen]
        return sum(turns) / len(turns) if turns else 1.0

    def after(layout, turned, unseen, move):
        return chance(layout.move(move, turned), "" if move[0] == STOCK else turned, unseen)

    unseen = "".join(rank * count for rank, count in view.unseen.items())
    return after(view.layout, view.turned, unseen if look_ahead else "", move)
