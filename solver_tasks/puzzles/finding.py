"""Bots play deals of their own, and each clear choice that the chips get wrong is a puzzle."""

import random
from collections.abc import Iterator, Mapping
from itertools import islice

from game import advisor
from game.advisor.encoding import RUN, cards_by_pile, replay
from game.advisor.explaining.readings import Reading
from game.engine import PILES, STOCK, Level, Marks, Position, View, shuffled_deal
from game.engine.chips import kings_pile, ready_play
from game.puzzles.answers import answers_of
from game.puzzles.building import build
from game.puzzles.marks import keeps_marks, one_change, rule_out
from game.puzzles.models import Puzzle

from .exact import exact_chances

# In the chance of winning, behind the best move. A puzzle has no move between the two.
AS_GOOD = 0.04
FAR_WORSE = 0.15
LEAST_CHANCE = 0.6
MOST_PARKED = 28
# A small phone draws a deeper pile in two lanes, which is hard to read.
MOST_IN_A_PILE = 9
# One game's positions look alike unless so many stock cards lie between them.
CARDS_APART = 5
_PLANS_TRIED = 4


def puzzles_of_a_game(rng: random.Random, level: Level = Level.CLASSIC) -> Iterator[Puzzle]:
    """Unsaved. The bot is weak, to get into trouble, and is stopped short of losing."""
    position = Position.start(shuffled_deal(rng), level)
    not_before = 0
    while position.turned:
        view = position.view()
        chances = advisor.rate_moves(view)
        if max(chances.values()) < LEAST_CHANCE / 2:
            return
        if position.placed >= not_before and (puzzle := puzzle_at(position, chances)):
            not_before = position.placed + CARDS_APART
            yield puzzle
        move = _parks_anywhere(view, rng)
        position = position.play(move if chances[move] >= LEAST_CHANCE else next(iter(chances)))


def puzzle_at(position: Position, estimates: Mapping[str, float]) -> Puzzle | None:
    view = position.view()
    accepted = _clear_best(estimates)
    sizes = list(map(len, view.piles))
    if not accepted or sum(sizes) > MOST_PARKED or max(sizes) > MOST_IN_A_PILE:
        return None
    exact = exact_chances(view)
    if exact and not (accepted := _clear_best(exact)):
        return None
    if not all(_settles_it(position, move, accepted) for move in accepted):
        return None
    if not (marks := _fair_marks(view, accepted)):
        return None
    puzzle = build(view, exact or estimates, accepted, marks)
    if exact:
        puzzle.proof = Puzzle.Proof.SEARCH
    return puzzle if all(each.cause for each in answers_of(puzzle).values()) else None


def _clear_best(chances: Mapping[str, float]) -> list[str]:
    """The best moves, if they are at most half of all and the rest are far worse."""
    best = max(chances.values())
    accepted = [move for move, chance in chances.items() if best - chance <= AS_GOOD]
    refused = [move for move, chance in chances.items() if best - chance >= FAR_WORSE]
    is_clear = len(accepted) + len(refused) == len(chances) and len(refused) >= len(accepted)
    return accepted if is_clear and best >= LEAST_CHANCE else []


def _settles_it(position: Position, move: str, accepted: list[str]) -> bool:
    """A pile play must be the idea: it opens the turned card's best place, and nothing else does.

    A harmless one would be right without meeting the idea. The position after it may do instead.
    """
    if move[0] == STOCK:
        return True
    if any(other[0] == STOCK for other in accepted):
        return False
    return next(iter(advisor.rate_moves(position.play(move).view())))[0] == STOCK


def _fair_marks(view: View, accepted: list[str]) -> Marks | None:
    """Marks whose chips mislead. The answers keep them, or else changing one is the idea."""
    plans = [plan for plan in _plans_before_the_turn(view) if _misleads(view, plan, accepted)]
    for plan in plans:
        if all(keeps_marks(view, plan, move) for move in accepted):
            return plan
    outdated = (plan for plan in plans if rule_out(view, plan, accepted))
    for plan in islice(outdated, _PLANS_TRIED):
        if all(move[0] == STOCK and one_change(view, plan, move) for move in accepted):
            return plan
    return None


def _misleads(view: View, marks: Marks, accepted: list[str]) -> bool:
    """Whether the star or Home is wrong, and no card would go home by itself in a game."""
    reading = Reading.of(view, marks)
    if not reading or ready_play(view.layout, marks):
        return False
    return reading.move is not None and reading.move not in accepted


def _plans_before_the_turn(view: View) -> list[Marks]:
    """The advisor's best markings of the piles, made without knowing the turned card."""
    history, table = replay(view)
    pool = advisor.shipped_advisor(view.level).planner.pool_during(history, table)
    piles = cards_by_pile(table, len(view.piles))
    return [
        tuple(tuple(slots[card] // RUN + 1 for card in pile) for pile in piles)
        for slots in pool.labellings.tolist()
    ]


def _parks_anywhere(view: View, rng: random.Random) -> str:
    """It minds the kings' pile, so that its tables look like a player's."""
    first, piles = view.card_moves[0], view.level.piles
    if first[1] not in PILES:
        return first
    if view.turned == "K":
        return STOCK + piles[-1]
    return STOCK + rng.choice(piles[: kings_pile(view)])
