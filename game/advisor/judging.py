"""Each move against the advisor's, from the player's view alone."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from game import advisor
from game.advisor.answers import Cards
from game.advisor.wording import move_in_words
from game.engine import PILES, RESIGN, STOCK, UNDO, Position, Status, View

from ..engine.lines import standing_steps

# The chance given away from which a move is no longer best, a mistake, and a blunder.
NOT_BEST = 0.003
MISTAKE = 0.05
BLUNDER = 0.20
# A decision counts for accuracy if some move would have given this much away.
REAL_CHOICE = 0.01
MOMENTS = 3
WORTH_A_MOMENT = 0.03
# Giving this much away halves a decision's accuracy.
HALVING_COST = 0.10
LEAST_ACCURACY = 0.05


class Verdict(StrEnum):
    BEST = "best"
    FINE = "fine"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    UNDONE = "undone"
    INHERITED = "inherited"
    TOO_LATE = "too_late"


_JUDGED = (Verdict.BEST, Verdict.FINE, Verdict.MISTAKE, Verdict.BLUNDER)


@dataclass(frozen=True)
class Judgement:
    move: str
    chance: float
    best: str
    best_chance: float
    verdict: Verdict
    luck: float = 0.0
    better: str = ""
    reason: str = ""
    had_choice: bool = False
    cards: Cards = ()  # those in the piles that the reason is about
    # Only those who know the stock can fill these in.
    by_solver: bool = False
    fate: str = "unknown"

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance - self.forgiven if self.verdict in _JUDGED else 0.0

    @property
    def forgiven(self) -> float:
        """What the move seemed to give away, though the stock's order says that it did not."""
        excused = self.by_solver or self.verdict is Verdict.TOO_LATE
        return self.best_chance - self.chance if excused else 0.0

    def to_json(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "chance": round(self.chance, 4),
            "best": self.best,
            "best_chance": round(self.best_chance, 4),
            "verdict": self.verdict.value,
            "luck": round(self.luck, 4),
            "better": self.better,
            "reason": self.reason,
            "cards": [list(card) for card in self.cards],
            "by_solver": self.by_solver,
            "fate": self.fate,
        }


def judge(
    start: Position, moves: Sequence[str], inherited: int, lost_after: int | None
) -> list[Judgement]:
    """One for each move. None beyond the first `lost_after` is blamed."""
    standing = {step.number for step in standing_steps(start, moves)}
    judged: list[Judgement] = []
    position, chance = start, chance_at(start)
    for number, move in enumerate(moves, start=1):
        before, position = position, position.play(move)
        if number not in standing and move != RESIGN:
            # Unrated, so that a thousand undos make a review no slower.
            judged.append(Judgement(move, chance, move, chance, Verdict.UNDONE))
            continue
        excuse = None
        if number <= inherited:
            excuse = Verdict.INHERITED
        elif lost_after is not None and number > lost_after:
            excuse = Verdict.TOO_LATE
        judgement = _judge_move(before, move, excuse)
        chance = chance_at(position)
        luck = chance - judgement.chance if move[0] == STOCK else 0.0
        judged.append(replace(judgement, luck=luck))
    return judged


def chance_at(position: Position) -> float:
    if not position.card_moves():
        return float(position.status is Status.WON)
    # Not `advise`, whose reason can take seconds to find in a locked position.
    return max(_rates(position.view()).values())


def verdict_of(chance: float, best_chance: float) -> Verdict:
    cost = best_chance - chance
    if not best_chance:
        return Verdict.TOO_LATE
    if cost >= BLUNDER or (cost >= MISTAKE and not chance):
        return Verdict.BLUNDER
    if cost >= MISTAKE or not chance:
        return Verdict.MISTAKE
    return Verdict.FINE if cost >= NOT_BEST else Verdict.BEST


def accuracy(judged: Sequence[Judgement]) -> int | None:
    """From 0 to 100, over the decisions in which a wrong choice was possible."""
    marks = [
        max(LEAST_ACCURACY, math.exp2(-each.cost / HALVING_COST))
        for each in judged
        if each.had_choice and each.verdict in _JUDGED
    ]
    # The harmonic mean keeps one ruinous move from vanishing among forty easy ones.
    return round(50 * (statistics.mean(marks) + statistics.harmonic_mean(marks))) if marks else None


def moments(judged: Sequence[Judgement]) -> list[int]:
    """The numbers of the costliest moves, in the order of play."""
    costly = [index for index, each in enumerate(judged) if each.cost >= WORTH_A_MOMENT]
    worst = sorted(costly, key=lambda index: -judged[index].cost)[:MOMENTS]
    return [index + 1 for index in sorted(worst)]


def in_words(view: View, move: str) -> str:
    if move == UNDO:
        return "undo the last play"
    rank = view.turned if move[0] == STOCK else view.piles[PILES.index(move[0])][-1]
    return move_in_words(rank or "", move)


@lru_cache(1)
def _rates(view: View) -> dict[str, float]:
    """A position is rated once as a move's result, and at once again for the next move."""
    return advisor.rate_moves(view)


def _judge_move(before: Position, move: str, excuse: Verdict | None) -> Judgement:
    view = before.view()
    rates = _rates(view)
    if not rates:
        return Judgement(move, 0.0, move, 0.0, Verdict.TOO_LATE)
    best, best_chance = next(iter(rates.items()))
    chance = 0.0 if move == RESIGN else rates[move]
    verdict = excuse or verdict_of(chance, best_chance)
    had_choice = move != RESIGN and best_chance - min(rates.values()) >= REAL_CHOICE
    judgement = Judgement(move, chance, best, best_chance, verdict, had_choice=had_choice)
    # A big slip in a game already lost is not blamed, but there is still something to learn.
    is_slip = verdict_of(chance, best_chance) in (Verdict.MISTAKE, Verdict.BLUNDER)
    if judgement.cost < NOT_BEST and (not is_slip or verdict is Verdict.INHERITED):
        return judgement
    if verdict is Verdict.TOO_LATE and move == RESIGN:
        return judgement
    return _explained(judgement, view)


def _explained(judgement: Judgement, view: View) -> Judgement:
    better = in_words(view, judgement.best)
    # Given its own plan as marks, a hint has no change of plan to tell of. The reader saw none.
    advice = advisor.advise(view, advisor.advise(view).marks)
    if advice.move != judgement.best:
        return replace(judgement, better=better, reason=f"{better[0].upper()}{better[1:]}.")
    return replace(judgement, better=better, reason=advice.reason, cards=advice.cards)
