"""The stored verdict on each move of a puzzle, and its words."""

from typing import Any, NamedTuple

from ..advisor.explaining.flaws import Cause
from ..advisor.explaining.readings import Reading
from ..engine import STOCK, Fact
from ..wording import say
from .marks import one_change, rule_out
from .models import Puzzle


class Answer(NamedTuple):
    """`cause` sets a refused move against an accepted one. One of the two is `move`."""

    move: str
    accepted: bool
    chance: float
    cause: Cause | None

    def to_json(self) -> dict[str, Any]:
        stored = {"move": self.move, "accepted": self.accepted, "chance": self.chance}
        return stored | {"fact": self.cause and self.cause.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Answer":
        cause = Cause.from_json(stored["fact"])
        return cls(stored["move"], stored["accepted"], stored["chance"], cause)


def answers_of(puzzle: Puzzle) -> dict[str, Answer]:
    """By move, best first."""
    return {each["move"]: Answer.from_json(each) for each in puzzle.answers}


def _has_a_chip(puzzle: Puzzle, move: str) -> bool:
    """A chip makes whatever change of marks its move needs."""
    reading = Reading.of(puzzle.view, puzzle.pile_marks)
    return bool(reading and reading.chip_for(move))


def verdict(puzzle: Puzzle, move: str) -> dict[str, Any]:
    """What a try reveals: a better move and a worse one, of which the move tried is one."""
    answers = answers_of(puzzle)
    tried, cause = answers[move], answers[move].cause
    accepted = [each.move for each in answers.values() if each.accepted]
    if cause:
        better, worse = answers[cause.better], answers[cause.played]
    elif tried.accepted:
        compared = puzzle.played or next(each for each in answers if each not in accepted)
        better, worse = tried, answers[compared]
    else:
        better, worse = answers[accepted[0]], tried
    view, marks, remark = puzzle.view, puzzle.pile_marks, None
    # A pile play is its own change of mark.
    if better.move[0] == STOCK and rule_out(view, marks, [better.move]):
        remark = one_change(view, marks, better.move)
    advised = {"move": better.move, "rank": view.rank_moved(better.move)}
    gain = say(cause.remedy if cause else Fact("instruction", **advised))
    if remark and not _has_a_chip(puzzle, better.move):
        marking = {"piles": view.piles, "card": remark[0], "marked_foundation": remark[1] - 1}
        gain = say(Fact("mark_first", **advised, **marking))
    harm = say(cause.harm if cause else Fact("keeps_chance", **advised, chance=better.chance))
    cards = cause.cards if cause else ()
    return {
        "right": tried.accepted,
        "accepted": accepted,
        "reason": gain if tried.accepted else harm,
        "better": {"move": better.move, "chance": better.chance, "reason": gain, "cards": []},
        "worse": {"move": worse.move, "chance": worse.chance, "reason": harm, "cards": cards},
        "remark": remark and {"card": remark[0], "mark": remark[1]},
        "theme": puzzle.theme,
        "proof": puzzle.proof,
    }
