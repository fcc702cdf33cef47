"""Deals for tests, from the engine alone."""

import random

from game.engine import SEQUENCES, Level


def winnable_deal(seed, level=Level.CLASSIC):
    """Cards and a winning line, found by playing a won game backwards."""
    rng, letters = random.Random(seed), Level(level).piles
    heights, piles, cards, moves = [13] * 4, {pile: [] for pile in letters}, [], []
    while len(cards) < 48:
        built = [index for index in range(4) if heights[index] > 1]
        filled = [pile for pile in piles if piles[pile]]
        if filled and (not built or rng.random() < 0.25):
            pile = rng.choice(filled)
            cards.append(piles[pile].pop())
            moves.append("s" + pile)
            continue
        index, source = rng.choice(built), rng.choice("ss" + letters)
        heights[index] -= 1
        (cards if source == "s" else piles[source]).append(SEQUENCES[index][heights[index]])
        moves.append(f"{source}{index + 1}")
    return "".join(reversed(cards)), moves[::-1]
