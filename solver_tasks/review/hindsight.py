"""Where a game was really lost. The searches count their work, so the answers never vary."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game import advisor
from game.engine import STOCK, UNDO, IllegalMove, Position, Status
from game.engine.lines import Step, placements

from .. import solver

# Nominal seconds, which `solver.WORK_A_SECOND` turns into work. No clock is read.
SECONDS_A_POSITION = 1.5
# Once searches that settled nothing have used this up, each further position gets only a glance.
SECONDS_IN_ALL = 4.0
GLANCE_SECONDS = 0.04
SECONDS_FOR_ADVICE = 0.5


class NoReturn(NamedTuple):
    """The solver wins by `line` after `after` moves, and provably cannot after `lost_after`."""

    after: int
    line: Sequence[str]
    proved: bool
    lost_after: int | None
    # Whether the move that is advised in place of the losing one keeps a win, if that is proved.
    advice_wins: bool | None = None

    @property
    def losing_move(self) -> int | None:
        return self.lost_after if self.proved else None

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"line": list(self.line)}


class LockedAt(NamedTuple):
    step: Step
    lock: advisor.Lock

    def to_json(self) -> dict[str, Any]:
        return {"after": self.step.number, **self.lock.to_json()}


class _Turn(NamedTuple):
    """From one placement up to the next. Pile plays can be undone, so a turn has one fate."""

    begun_after: int
    ended_after: int
    last: Position


def no_return(
    start: Position, steps: Sequence[Step], solution: Sequence[str], lock: LockedAt | None = None
) -> NoReturn:
    """The last position of a game that was not won from which a win is known.

    It walks back from the lock or the end: late positions are quick to settle, and bisection
    would be misled by a search that merely ran out of work.
    """
    lost_after = lock.step.number if lock else None
    turns = [
        turn for turn in _turns(start, steps) if lost_after is None or turn.begun_after < lost_after
    ]
    wins = [winning_moves(start, solution)]
    wasted = 0.0
    for turn in reversed(turns):
        seconds = max(GLANCE_SECONDS, min(SECONDS_A_POSITION, SECONDS_IN_ALL - wasted))
        result, line = solver.solve(turn.last, work=round(seconds * solver.WORK_A_SECOND))
        if result is solver.Outcome.UNWINNABLE:
            lost_after = turn.begun_after
        elif win := winning_moves(turn.last, line):
            wins.insert(0, win)
            break
        else:
            wasted += seconds
    # The game may have kept to a known win for longer than the search could tell.
    for turn in reversed(turns):
        for win in wins:
            if way := _way_into(win, turn.last):
                return NoReturn(
                    turn.ended_after, way, lost_after == turn.ended_after + 1, lost_after
                )
    return NoReturn(0, solution, False, lost_after)


def following_advice(point: NoReturn, before: Position, advised: str) -> NoReturn:
    """The winning line begins with the advised move if it can, so that the two agree."""
    if point.line[0] == advised:
        return point._replace(advice_wins=True)
    after = before.play(advised)
    result, line = solver.solve(after, work=round(SECONDS_FOR_ADVICE * solver.WORK_A_SECOND))
    if result is solver.Outcome.UNWINNABLE:
        return point._replace(advice_wins=False)
    if UNDO not in line and winning_moves(after, line):
        return point._replace(line=(advised, *line), advice_wins=True)
    return point


def winning_moves(position: Position, line: Sequence[str]) -> tuple[str, ...]:
    """The standing moves of the whole game if the engine agrees that the line wins, or none."""
    try:
        end = position.play_all(line)
    except IllegalMove:
        return ()
    return end.moves if end.status is Status.WON else ()


def locking_step(steps: Sequence[Step]) -> Step | None:
    """The first placement after which the piles provably cannot clear, whatever the stock holds."""
    # These load numba, which a process that merely imports the tasks should be spared.
    from game.advisor.encoding import replay
    from game.advisor.proving.prover import is_locked

    placed = placements(steps)
    tables = replay(placed[-1].after.view())[0][1:] if placed else ()
    # In order: a proof that runs out of work on long piles would mislead a bisection.
    return next(
        (step for step, table in zip(placed, tables, strict=True) if is_locked(table)), None
    )


def first_lock(steps: Sequence[Step]) -> LockedAt | None:
    step = locking_step(steps)
    lock = advisor.find_lock(step.after.view()) if step else None
    return LockedAt(step, lock) if step and lock else None


def _turns(start: Position, steps: Sequence[Step]) -> list[_Turn]:
    placed = placements(steps)
    ends = [(step.number - 1, step.before) for step in placed]
    ends.append((steps[-1].number, steps[-1].after) if steps else (0, start))
    beginnings = [0, *(step.number for step in placed)]
    return [_Turn(begun, *end) for begun, end in zip(beginnings, ends, strict=True)]


def _way_into(win: tuple[str, ...], position: Position) -> tuple[str, ...]:
    """The rest of a win, after undoing the plays that left it. Nothing if a stock card left it."""
    shared = 0
    while shared < min(len(win), len(position.moves)) and win[shared] == position.moves[shared]:
        shared += 1
    astray = position.moves[shared:]
    if not win or any(move[0] == STOCK for move in astray):
        return ()
    return (UNDO,) * len(astray) + win[shared:]
