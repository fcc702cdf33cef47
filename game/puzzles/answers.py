"""The stored verdict on each move of a puzzle, and its words."""

from dataclasses import replace
from typing import Any, NamedTuple

from ..advisor.contrast import Fact
from ..advisor.judging import in_words
from .marks import keeps_marks, one_change
from .models import Puzzle


class Answer(NamedTuple):
    """`fact` sets a refused move against an accepted one. One of the two is `move`."""

    move: str
    accepted: bool
    chance: float
    fact: Fact | None

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"fact": self.fact and self.fact.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Answer":
        return cls(**stored | {"fact": stored["fact"] and Fact.from_json(stored["fact"])})


def answers_of(puzzle: Puzzle) -> dict[str, Answer]:
    """By move, best first."""
    return {each["move"]: Answer.from_json(each) for each in puzzle.answers}


def verdict(puzzle: Puzzle, move: str) -> dict[str, Any]:
    """What a try reveals: a better move and a worse one, of which the move tried is one."""
    answers = answers_of(puzzle)
    tried, fact = answers[move], answers[move].fact
    accepted = [each.move for each in answers.values() if each.accepted]
    if fact:
        better, worse = answers[fact.better], answers[fact.played]
    elif tried.accepted:
        better, worse = tried, answers[puzzle.played]
    else:
        better, worse = answers[accepted[0]], tried
    view, marks, remark = puzzle.view, puzzle.pile_marks, None
    if not keeps_marks(view, marks, better.move):
        remark = one_change(view, marks, better.move)
    if fact and remark:
        (pile, depth), _ = remark
        fact = replace(fact, remark=view.piles[pile][depth])
    instruction = in_words(view, better.move)
    gain = fact.instead() if fact else f"{instruction[0].upper()}{instruction[1:]}."
    harm = fact.sentence() if fact else f"To {in_words(view, worse.move)} wins less often."
    cards = fact.cards if fact else ()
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
