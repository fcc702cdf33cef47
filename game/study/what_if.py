"""Where a lost game could have gone otherwise. It runs in an advisor's process, so has no Django.

The advisor's costliest move is seldom the one to take back: for someone who then follows the
stars, mending it wins few games. So the stars are played out on the real stock first.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .. import advisor
from ..advisor import coach
from ..advisor.explaining.costs import MUCH
from ..advisor.explaining.flaws import Cause
from ..engine import PILES, RESIGN, STOCK, Marks, Position, Status
from ..engine.chips import changed, chips_for, marks_after, next_move

# Of each of the two kinds below.
MOST_PLAY_OUTS = 12
FAIR_CHANCE = 0.5


class Turn(NamedTuple):
    before: Position
    marks: Marks
    move: str

    @property
    def chances(self) -> dict[str, float]:
        return dict(coach.options(self.before.view()))


class Finding(NamedTuple):
    turn: int
    better: str = ""  # empty if no move is to blame
    stars_win: bool = False  # after the better move
    was_star: bool = False  # the move that was made
    was_sound: bool = False  # it had the higher chance, before the stock was known
    cause: Cause | None = None
    was_past_saving: bool = False  # the piles were locked already as far back as Undo reaches


def find(turns: Sequence[Turn], by_chips: bool) -> Finding:
    """The last turn is a resignation. Play-outs are only for someone who is shown the stars."""
    stars = {
        at: next_move(turn.before.view(), turn.marks)[0]
        for at, turn in enumerate(turns)
        if by_chips and all(map(all, turn.marks))
    }
    found = _own_choice(turns, stars)
    if not found:
        costs = _costs(turns)
        found = _wrong_star(turns, stars, costs) or _costliest(turns, costs)
    found = found._replace(was_past_saving=_was_past_saving(turns))
    turn = turns[found.turn]
    if turn.move == RESIGN or not found.better:
        return found._replace(better="")
    chances, cause = turn.chances, None
    gain = chances[found.better] - chances[turn.move]
    if gain > 0:
        view = turn.before.view()
        cause = advisor.contrast(view, turn.move, chances, turn.marks, [found.better]).cause
    was_star = stars.get(found.turn) == turn.move
    return found._replace(was_star=was_star, was_sound=gain < -MUCH / 5, cause=cause)


def _was_past_saving(turns: Sequence[Turn]) -> bool:
    placed = [turn for turn in turns if turn.move[0] == STOCK]
    return bool(placed and advisor.find_lock(placed[-1].before.play(placed[-1].move).view()))


def _own_choice(turns: Sequence[Turn], stars: dict[int, str]) -> Finding | None:
    """The latest move away from the star at which the stars would still have won."""
    strayed = [at for at, star in stars.items() if star not in (turns[at].move, RESIGN)]
    # Someone who strays all the time has spoilt the later ones, but may have given up at the last.
    for at in dict.fromkeys([*strayed[-1:], *reversed(strayed[:MOST_PLAY_OUTS])]):
        if _stars_win(turns[at].before, turns[at].marks):
            return Finding(at, stars[at], stars_win=True)
    return None


def _wrong_star(
    turns: Sequence[Turn], stars: dict[int, str], costs: dict[int, float]
) -> Finding | None:
    """The costliest card whose best chip lets the stars win."""
    parked = [at for at in costs if costs[at] and stars.get(at, RESIGN)[1] in PILES]
    for at in sorted(parked, key=lambda at: -costs[at])[:MOST_PLAY_OUTS]:
        before, marks, move = turns[at]
        chances = turns[at].chances
        chips = filter(None, chips_for(before.view(), marks))
        chip = max(chips, key=lambda chip: chances[chip.move])
        after = marks_after(changed(marks, chip.changes), chip.move, chip.mark)
        if chip.move != move and _stars_win(before.play(chip.move), after):
            return Finding(at, chip.move, stars_win=True)
    return None


def _costliest(turns: Sequence[Turn], costs: dict[int, float]) -> Finding:
    """If no move gave much away, the last that was made with a fair chance."""
    at = max(reversed(costs), key=costs.__getitem__)
    if costs[at] >= MUCH:
        return Finding(at, next(iter(turns[at].chances)))
    fair = (at for at in costs if max(turns[at].chances.values(), default=0) >= FAIR_CHANCE)
    return Finding(max(fair, default=0))


def _costs(turns: Sequence[Turn]) -> dict[int, float]:
    """The chance that each move gave away, until none is left."""
    costs = {}
    for at, turn in enumerate(turns):
        chances = turn.chances
        costs[at] = max(chances.values(), default=0) - (kept := chances.get(turn.move, 0))
        if not kept:
            break
    return costs


def _stars_win(position: Position, marks: Marks) -> bool:
    while position.status is Status.PLAYING:
        move, marks = next_move(position.view(), marks)
        position = position.play(move)
    return position.status is Status.WON
