"""The shapes of the API's answers, for the OpenAPI document."""

from typing import Any, Literal

from ninja import Field, Schema

from ..engine import Level, Status
from ..themes import Theme


class Error(Schema):
    code: str
    message: str


ERRORS = {frozenset({400, 401, 403, 404, 409, 429, 503}): Error}
MESSAGE_BODY = {
    "required": True,
    "content": {
        "application/json": {
            "schema": {"type": "object", "required": ["type"]},
            "example": {"type": "move", "v": 0, "move": "sb", "mark": 3},
        }
    },
}


class View(Schema):
    level: Level
    turned: str | None
    next: str | None
    stock: int
    foundations: list[int]
    piles: list[str] = Field(description="Each from the bottom up. Four, or three on Expert.")
    seen: str
    moves: list[str]


class State(Schema):
    type: Literal["state"]
    game: str
    v: int
    status: Status
    score: int
    hints: int
    view: View
    legal: list[str]
    mode: str
    ranked: bool
    held: bool = Field(False, description="It repeats a known line, and waits for a moderator.")
    elapsed_ms: int = Field(description="The time played, without long pauses except in a race.")
    pauses_at_ms: int | None = Field(
        None, description="Where elapsed_ms stops until the next move. Null in a race."
    )
    debt: int = Field(0, description="What hints will still take out of points to come.")
    marks: list[list[int | None]] = Field([], description="Shaped like the piles: a step, or null.")
    marks_v: int = 0
    clashes: list[tuple[int, int]] = Field(
        [], description="Each card as its pile and depth, from 0."
    )


class Replay(Schema):
    game: str
    player: str
    bot: bool
    deal: str
    level: Level
    moves: list[str]
    times: list[int]
    hints: list[int]
    opening: int
    score: int
    status: Status
    marks: list[tuple[int, int, int | None]] = Field(
        [],
        description="Each change as the moves made by then, the stock card from 0, and its mark.",
    )
    piles: int = Field(description="How many the level has.")
    peeks: bool = Field(description="Whether the level shows the card after the turned one.")


class ReviewedMove(Schema):
    move: str
    chance: float = Field(description="Of winning after this move, before the next card turns.")
    best: str
    best_chance: float
    verdict: Literal["best", "fine", "mistake", "blunder", "undone", "inherited", "too_late"]
    luck: float = Field(description="What the card that this move turned did to the chance.")
    better: str = Field(description="The best move in words, if this one was judged worse.")
    reason: str = Field(description="The best move, with what it achieves.")
    harm: str = Field("", description="What this move breaks and the best does not, if named.")
    theme: Theme | None = Field(None, description="The lesson that the harm belongs to.")
    cards: list[tuple[int, int]] = Field(
        [], description="The cards harmed, before the move. Past a pile's top is the turned card."
    )
    by_solver: bool = Field(False, description="It looks risky, but follows a line of the solver.")
    fate: Literal["winnable", "unknown", "lost", "locked"] = Field(
        "unknown", description="What is proved after it. Lost is given this stock; locked, any."
    )


class NoReturn(Schema):
    after: int = Field(description="The solver still wins after this many moves.")
    line: list[str]
    proved: bool = Field(description="Whether the next move provably left no win.")
    lost_after: int | None = Field(None, description="No win is left after this many moves.")
    advice_wins: bool | None = Field(
        None, description="Whether the move advised for the losing one keeps a win, if proved."
    )


class Lock(Schema):
    after: int = Field(description="The piles are locked after this many moves.")
    reason: str
    cards: list[tuple[int, int]] = Field(description="Each as its pile and depth, from 0.")


class MissedBonus(Schema):
    number: int = Field(description="The move in whose place the line begins, from 1.")
    line: list[str] = Field(description="Plays from piles, then the turned card straight home.")
    points: int
    risk: float = Field(description="What it would have added to the chance of losing.")
    reason: str


class Review(Schema):
    moves: list[ReviewedMove]
    solution: list[str]
    start_chance: float
    accuracy: int | None
    skill: float = Field(description="The chance that choices gave away, as 0 or less.")
    too_late: float = Field(description="What unblamed moves seemed to give away, as 0 or less.")
    luck: float
    moments: list[int] = Field(
        description="The numbers of the losing move and the costliest others, from 1."
    )
    no_return: NoReturn | None
    lock: Lock | None
    advisor_version: str
    themes: dict[Theme, float] = Field({}, description="The chance given away, by theme.")
    habit: Theme | None = Field(None, description="The costliest theme.")
    points_left: list[MissedBonus] = Field([], description="Bonuses that a won game passed up.")
    commentary: dict[str, Any] = Field(
        {}, description="The replay page's sentences. Their shape may change."
    )


class ReviewProgress(Schema):
    status: Literal["waiting", "running"]
    ahead: int
