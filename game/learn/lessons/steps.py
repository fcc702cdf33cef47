"""What a lesson is made of, and the script that its page plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django_stubs_ext import StrOrPromise

from ...engine.marks import Card
from .scenes import Scene


@dataclass(frozen=True)
class Step:
    """One turned card to place. Moves are written with spaces between them."""

    text: StrOrPromise
    scene: Scene
    right: str
    praise: StrOrPromise
    # Why other moves are worse. A pile with no fit needs no words of its own.
    wrong: Mapping[str, StrOrPromise]
    # The pile cards that the text is about.
    cards: tuple[Card, ...] = ()

    def script(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "view": self.scene.view.to_json(),
            "marks": self.scene.marks,
            "right": self.right.split(),
            "praise": self.praise,
            "wrong": {move: why for moves, why in self.wrong.items() for move in moves.split()},
            "cards": self.cards,
        }


@dataclass(frozen=True)
class Lesson:
    title: StrOrPromise
    summary: StrOrPromise
    # What to take away. It is said at the end, and under How to play.
    rule: StrOrPromise
    steps: tuple[Step, ...]

    def script(self) -> dict[str, Any]:
        return {"steps": [step.script() for step in self.steps], "rule": self.rule}
