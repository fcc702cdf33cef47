"""What a lesson is made of, and the script that its page plays."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ...engine import Mark, clashes
from ...engine.marks import Card
from .scenes import Scene


@dataclass(frozen=True)
class Step:
    """Something to read and look at. Without a scene, it goes on from the step before."""

    text: str
    scene: Scene | None = field(default=None, kw_only=True)
    # The pile cards that the text is about.
    cards: tuple[Card, ...] = field(default=(), kw_only=True)
    # Whether the turned card is in the hand, which shows where it fits.
    held: bool = field(default=False, kw_only=True)
    # Said once its move is made. Without any, the next step begins at once.
    praise: str = field(default="", kw_only=True)

    def after(self, scene: Scene) -> Scene:
        return scene

    def script(self, scene: Scene) -> dict[str, Any]:
        position = scene.position
        # A step that begins with a clash is about the last move, and the next card would distract.
        hidden = {"turned": None} if clashes(position.layout, scene.marks) else {}
        table = {"view": position.view().to_json() | hidden, "marks": scene.marks}
        kind = type(self).__name__.lower()
        return asdict(replace(self, scene=None)) | table | {"kind": kind, "deal": position.deal}


@dataclass(frozen=True)
class Move(Step):
    """A move to make along an arrow."""

    move: str
    mark: Mark = None

    def after(self, scene: Scene) -> Scene:
        return scene.play(self.move, self.mark)


@dataclass(frozen=True)
class Remark(Step):
    """A new mark to give to the one card in `cards`."""

    mark: int

    def after(self, scene: Scene) -> Scene:
        return scene.remark(*self.cards[0], self.mark)


@dataclass(frozen=True)
class Wrong:
    """How some moves fail, where the marks do not show it by themselves."""

    moves: str
    text: str
    # A card that then fits nowhere, and is turned to show it.
    stranded: str = ""


@dataclass(frozen=True)
class Task(Step):
    """A move to find alone. One that is neither right nor listed as wrong locks the piles."""

    right: str
    wrong: tuple[Wrong, ...] = ()
    # Whether the marks of parked cards may be changed first.
    remarking: bool = False

    def after(self, scene: Scene) -> Scene:
        return scene.play(self.right.split()[0])


@dataclass(frozen=True)
class Lesson:
    summary: str
    steps: tuple[Step, ...]
    # What to take away, said at the end.
    rule: str
    planner: bool = False

    def staged(self) -> Iterator[tuple[Step, Scene]]:
        """Each step with the table on which it begins."""
        table = None
        for step in self.steps:
            if not (table := step.scene or table):
                raise ValueError("A lesson's first step needs a scene.")
            yield step, table
            table = step.after(table)

    def script(self) -> dict[str, Any]:
        steps = [step.script(scene) for step, scene in self.staged()]
        return {"steps": steps, "rule": self.rule, "planner": self.planner}
