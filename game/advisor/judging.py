"""Each move against the advisor's, from the player's view alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple, Self

from game import advisor
from game.advisor.explaining.flaws import Cause
from game.engine import RESIGN, STOCK, Fact, Mark, Marks, Position, Status, View
from game.engine.lines import standing_steps
from game.engine.marks import on_piles

# The chance given away from which a move is no longer best, a mistake, and a blunder.
NOT_BEST = 0.003
MISTAKE = 0.05
BLUNDER = 0.20
# A decision counts for accuracy if some move would have given this much away.
REAL_CHOICE = 0.01
MOMENTS = 3
WORTH_A_MOMENT = 0.03


class Verdict(StrEnum):
    BEST = "best"
    FINE = "fine"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    UNDONE = "undone"
    INHERITED = "inherited"
    TOO_LATE = "too_late"


ERRORS = (Verdict.MISTAKE, Verdict.BLUNDER)
JUDGED = (Verdict.BEST, Verdict.FINE, *ERRORS)


class Better(NamedTuple):
    """A better move than the one made, and what sets the two apart if that can be named."""

    move: str
    rank: str  # of its card; an undo has none
    cause: Cause | None = None
    in_hindsight: bool = False  # only the solver found it

    def to_json(self) -> dict[str, Any]:
        stored = {"move": self.move, "rank": self.rank, "in_hindsight": self.in_hindsight}
        return stored | {"fact": self.cause and self.cause.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        cause = Cause.from_json(stored["fact"])
        return cls(stored["move"], stored["rank"], cause, stored.get("in_hindsight", False))

    @property
    def reason(self) -> Fact:
        if self.cause:
            return self.cause.remedy
        move = {"move": self.move, "rank": self.rank}
        return Fact("solver_wins" if self.in_hindsight else "instruction", **move)


@dataclass(frozen=True)
class Judgement:
    move: str
    chance: float
    best: str
    best_chance: float
    verdict: Verdict
    luck: float = 0.0
    had_choice: bool = False
    advice: Better | None = None
    # Only those who know the stock can fill these in.
    by_solver: bool = False
    fate: str = "unknown"

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance - self.forgiven if self.verdict in JUDGED else 0.0

    @property
    def forgiven(self) -> float:
        """What the move seemed to give away, though the stock's order says that it did not."""
        excused = self.by_solver or self.verdict is Verdict.TOO_LATE
        return self.best_chance - self.chance if excused else 0.0

    @property
    def cause(self) -> Cause | None:
        return self.advice.cause if self.advice else None

    def to_json(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "chance": round(self.chance, 4),
            "best": self.best,
            "best_chance": round(self.best_chance, 4),
            "verdict": self.verdict.value,
            "luck": round(self.luck, 4),
            "theme": self.cause and self.cause.theme.value,
            "advice": self.advice and self.advice.to_json(),
            "by_solver": self.by_solver,
            "fate": self.fate,
        }


def judge(
    start: Position,
    moves: Sequence[str],
    inherited: int,
    lost_after: int | None,
    marks_after: Callable[[int], Mapping[int, Mark]] | None = None,
) -> list[Judgement]:
    """One for each move. None beyond the first `lost_after` is blamed.

    `marks_after` gives each stock card's mark once so many moves were made.
    """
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
        by_card = marks_after(number - 1) if marks_after else {}
        judgement = _judge_move(before, move, excuse, on_piles(before, by_card))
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


@lru_cache(1)
def _rates(view: View) -> dict[str, float]:
    """A position is rated once as a move's result, and at once again for the next move."""
    return advisor.rate_moves(view)


def _judge_move(before: Position, move: str, excuse: Verdict | None, marks: Marks) -> Judgement:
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
    is_slip = verdict_of(chance, best_chance) in ERRORS
    if judgement.cost < NOT_BEST and (not is_slip or verdict is Verdict.INHERITED):
        return judgement
    if verdict is Verdict.TOO_LATE and move == RESIGN:
        return judgement
    better, cause = (best, None) if move == RESIGN else advisor.contrast(view, move, rates, marks)
    return replace(judgement, best=better, advice=Better(better, view.rank_moved(better), cause))
