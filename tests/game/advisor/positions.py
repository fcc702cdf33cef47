"""Positions for tests, and slow answers about them that share no code with the search."""

import random
from functools import cache

import pytest

from game.engine import PILES, SEQUENCES, STOCK, STOCK_CARDS, Layout, Level, Position, shuffled_deal
from solver_tasks import solver

# A hint on three piles takes several times as long.
LEVELS = [pytest.param(level, marks=[pytest.mark.slow] * level.rules.advanced) for level in Level]


def seeded_deals(count, seed=0):
    rng = random.Random(seed)
    return [shuffled_deal(rng) for _ in range(count)]


def opening(cards, moves="", level=Level.CLASSIC):
    """A game whose stock begins with `cards`, after these moves."""
    rest = list(STOCK_CARDS)
    for card in cards:
        rest.remove(card)
    return Position.start(cards + "".join(rest), level).play_all(moves.split())


def laid_out(piles, turned, heights=(1, 1, 1, 1)):
    """A game that has come to these piles, written from the bottom up, and these foundations."""
    placed = [
        *(
            (rank, f"s{at + 1}")
            for at, row in enumerate(SEQUENCES)
            for rank in row[1 : heights[at]]
        ),
        *((rank, STOCK + PILES[at]) for at, pile in enumerate(piles.split()) for rank in pile),
    ]
    ranks, moves = zip(*placed, strict=True)
    return opening("".join(ranks) + turned, " ".join(moves))


def walk(position, choose):
    """Each position in which a card can move, along the game that `choose(view)` plays."""
    while position.card_moves():
        yield position
        position = position.play(choose(position.view()))


def endgames(count, stock_left, level=Level.CLASSIC):
    """Winning lines that end in random moves, so that some can still be won and some not."""
    rng = random.Random(0)
    for deal in seeded_deals(count):
        position = Position.start(deal, level)
        sound_until = 48 - stock_left - rng.randrange(1, 7)
        line = iter(_solved(position))
        while position.placed < 48 - stock_left:
            sound = position.placed < sound_until and next(line, None)
            position = position.play(sound or rng.choice(position.card_moves()))
        yield position


@cache
def _solved(start):
    return solver.solve(start).moves


@cache
def most_home(layout, stock=""):
    """The most cards that any line brings home, with the stock's order known."""
    best = layout.home
    for move in layout.card_moves(stock[:1]):
        if best < 52:
            best = max(best, most_home(layout.move(move, stock[:1]), stock[move[0] == STOCK :]))
    return best


@cache
def can_clear(layout):
    """Whether the piles could be emptied if every other card came just when it was wanted."""
    if not any(layout.piles):
        return True
    parked = "".join(layout.piles)
    unfilled = "".join(
        row[height:] for row, height in zip(SEQUENCES, layout.foundations, strict=True)
    )
    following = [layout.move(move, None) for move in layout.card_moves(None)]
    for index, need in enumerate(layout.needs):
        if need and unfilled.count(need) > parked.count(need):
            following.append(layout.move(f"s{index + 1}", need))
    return any(map(can_clear, following))


def only(layout, cards):
    """The layout without the pile cards that are not among these (pile, depth) pairs."""
    piles = (
        "".join(card for depth, card in enumerate(pile) if (index, depth) in cards)
        for index, pile in enumerate(layout.piles)
    )
    return Layout(layout.foundations, tuple(piles))


def scribbled(view, rng):
    """Random marks on some or all of the pile cards."""
    share = rng.choice([0.1, 0.3, 1])
    return tuple(
        tuple(rng.randint(1, 4) if rng.random() < share else None for _ in pile)
        for pile in view.piles
    )
