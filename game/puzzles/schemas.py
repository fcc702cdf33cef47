"""The shapes of the puzzles' API, for the OpenAPI document."""

from ninja import Field, Schema

from ..api.schemas import View
from ..themes import Theme
from .models import Puzzle


class Posed(Schema):
    id: str
    rating: int
    view: View
    marks: list[list[int | None]] = Field(description="Shaped like the piles. They bind nothing.")
    change_marks: bool = Field(description="No answer keeps these marks.")
    rated: bool = Field(description="False for a drill: one of the player's own mistakes.")
    played: str | None = Field(description="The mistake that a drill sets again.")
    plays_added: int = Field(description="Safe plays from piles, made for a drill's player.")


class Mistakes(Schema):
    puzzles: list[Posed]


class Attempt(Schema):
    move: str = Field(examples=["sb"])


class Explained(Schema):
    move: str
    chance: float
    reason: str
    cards: list[tuple[int, int]] = Field(description="One above a pile's top is the turned card.")


class Remark(Schema):
    card: tuple[int, int]
    mark: int


class Standing(Schema):
    rating: int
    provisional: bool
    solved: int
    change: int | None = Field(description="What this try did to the rating; null if unrated.")


class Verdict(Schema):
    right: bool
    accepted: list[str] = Field(description="Every right move, best first.")
    reason: str
    better: Explained
    worse: Explained
    remark: Remark | None = Field(description="The mark to change for the better move.")
    theme: Theme
    proof: Puzzle.Proof
    standing: Standing
