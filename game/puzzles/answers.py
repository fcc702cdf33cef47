"""The stored verdict on each move of a puzzle, and its words."""

from typing import Any, NamedTuple

from ..advisor.contrast import Fact
from ..advisor.judging import in_words
from .models import Puzzle


class Answer(NamedTuple):
    """`fact` sets a refused move against an accepted one. One of the two is `move`."""

    move: str
    accepted: bool
    chance: float
    fact: Fact | None

    def to_json(self) -> dict[str, Any]:
        stored = {"chance": round(self.chance, 4), "fact": self.fact and self.fact.to_json()}
        return self._asdict() | stored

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
        gain, harm = fact.instead(), fact.sentence()
    else:
        better, worse = (
            (tried, answers[puzzle.played]) if tried.accepted else (answers[accepted[0]], tried)
        )
        instruction = in_words(puzzle.view, better.move)
        gain = f"{instruction[0].upper()}{instruction[1:]}."
        harm = f"To {in_words(puzzle.view, worse.move)} wins less often."
    cards = fact.cards if fact else ()
    return {
        "right": tried.accepted,
        "accepted": accepted,
        "reason": gain if tried.accepted else harm,
        "better": {"move": better.move, "chance": better.chance, "reason": gain, "cards": []},
        "worse": {"move": worse.move, "chance": worse.chance, "reason": harm, "cards": cards},
        "theme": puzzle.theme,
        "proof": puzzle.proof,
    }
