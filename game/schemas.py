"""The shapes of the API's answers, for the OpenAPI document."""

from typing import Literal

from ninja import Schema

from .engine import Level, Status


class Error(Schema):
    code: str
    message: str


ERRORS = {frozenset({400, 403, 404, 429, 503}): Error}


class View(Schema):
    level: Level
    turned: str | None
    next: str | None
    stock: int
    foundations: list[int]
    piles: list[str]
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
    elapsed_ms: int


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
