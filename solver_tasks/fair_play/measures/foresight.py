"""Whether the cards that came suited the player's table better than other unseen cards would.

After each placement we bet on the next unseen card, staking more on the ranks that suit the table.
To an honest player of any strength or style that card is a uniform draw, so the bet is fair, and
the winnings reach n times the stake with a chance of at most 1 in n. A poor judgement of the
table can only make the bet miss a cheat.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.advisor import shipped_advisor
from game.advisor.encoding import replay
from game.engine import Position
from game.engine.layout import Layout
from game.engine.lines import Step

_PLANS = 4  # the best labellings of the piles that each rank is tried on
_BOLDNESS = 0.7  # the stake on a rank is its chance of winning to this power
_LEAST_CHANCE = 0.05
_BAD = 0.5  # a card is bad if it leaves under this share of the chance that the best one would
_MOST_LAYOUTS = 200
_FOR_HOME = 1.3  # the stake on a rank that can go straight home, against 1 on any other


class Luck(NamedTuple):
    log_winnings: float
    due: float  # how many of the cards in question should have come, by chance
    came: int


class Bet(NamedTuple):
    stakes: dict[str, float]  # by rank, in any unit
    in_question: list[str]  # the ranks to count, for telling the outcome in words


def with_bad_cards(steps: Sequence[Step]) -> Luck:
    """A scout can leave the table open to a card that is known not to be next."""
    return _luck(steps, _on_safe_cards)


def with_home_cards(steps: Sequence[Step]) -> Luck:
    """A scout can have a foundation ready for the card that is known to be next."""
    return _luck(steps, _on_home_cards)


def _luck(steps: Sequence[Step], bet_on: Callable[[Position, Iterable[str]], Bet | None]) -> Luck:
    winnings, due, came = 0.0, 0.0, 0
    for step in steps:
        # On Peek the player had seen one card more.
        unseen = step.after.deal[step.after.placed + bool(step.before.view().next) :]
        shares = {rank: count / len(unseen) for rank, count in Counter(unseen).items()}
        if not shares or not (bet := bet_on(step.after, sorted(shares))):
            break
        staked = sum(share * bet.stakes[rank] for rank, share in shares.items())
        winnings += math.log(bet.stakes[unseen[0]] / staked)
        due += sum(shares[rank] for rank in bet.in_question)
        came += unseen[0] in bet.in_question
    return Luck(winnings, due, came)


def _on_safe_cards(position: Position, ranks: Iterable[str]) -> Bet | None:
    """By the chance of winning if each rank came next. None once no way to win is known."""
    planner = shipped_advisor(position.level).planner
    history, table = replay(position.view())
    plans = planner.pool(history).labellings[:_PLANS]
    if not len(plans):
        return None
    chances = {}
    for rank in ranks:
        _, log_odds = planner.replies(table, plans, rank)
        chance = 1 / (1 + math.exp(-max(log_odds.tolist()))) if len(log_odds) else 0.0
        chances[rank] = max(chance, _LEAST_CHANCE)
    return Bet(
        {rank: chance**_BOLDNESS for rank, chance in chances.items()},
        [rank for rank, chance in chances.items() if chance < _BAD * max(chances.values())],
    )


def _on_home_cards(position: Position, ranks: Iterable[str]) -> Bet:
    wanted = _wanted(position.layout)
    stakes = {rank: _FOR_HOME if rank in wanted else 1.0 for rank in ranks}
    return Bet(stakes, [rank for rank in stakes if rank in wanted])


def _wanted(layout: Layout) -> set[str]:
    """The ranks that a foundation takes now, or after some plays from the piles."""
    reached, frontier = {layout}, [layout]
    while frontier and len(reached) < _MOST_LAYOUTS:
        earlier = frontier.pop()
        following = {earlier.move(move, None) for move in earlier.card_moves(None)} - reached
        reached |= following
        frontier += sorted(following)
    return {rank for each in reached for rank in each.needs}
