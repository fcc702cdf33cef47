"""A whole game at one moment, face-down cards included."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .cards import STOCK_SIZE
from .deals import check_deal
from .errors import IllegalMove
from .facts import Fact
from .layout import Layout
from .levels import Level
from .moves import RESIGN, STOCK, UNDO, check_move
from .score import Score
from .view import View


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Position(NamedTuple):
    """Begin with `start`; `play` returns the next position and leaves this one as it was.

    >>> deal = "23456789TJQK468TQA3579JK69Q258JA47TK8Q37J26TA59K"
    >>> position = Position.start(deal).play("s1").play("sa")
    >>> position.view().turned, position.legal()
    ('4', ['s2', 'a1', 'sa', 'sb', 'sc', 'sd', 'resign'])
    >>> position.play("b3")
    Traceback (most recent call last):
    game.engine.errors.IllegalMove: {'kind': 'pile_empty', 'pile': 1}
    """

    deal: str
    level: Level
    layout: Layout
    placed: int
    moves: tuple[str, ...]
    status: Status

    @classmethod
    def start(cls, deal: str, level: Level = Level.CLASSIC) -> "Position":
        level = Level(level)
        layout = Layout(piles=("",) * len(level.piles))
        return cls(check_deal(deal), level, layout, 0, (), Status.PLAYING)

    def __repr__(self) -> str:
        # The default would put the stock into logs and tracebacks.
        return f"<Position {self.status}, {self.placed} placed, {self.layout}>"

    @property
    def turned(self) -> str | None:
        return self.deal[self.placed] if self.placed < STOCK_SIZE else None

    @property
    def can_undo(self) -> bool:
        return self.status is Status.PLAYING and bool(self.moves) and self.moves[-1][0] != STOCK

    def card_moves(self) -> list[str]:
        return self.layout.card_moves(self.turned) if self.status is Status.PLAYING else []

    def legal(self) -> list[str]:
        if self.status is not Status.PLAYING:
            return []
        return [*self.card_moves(), *([UNDO] if self.can_undo else []), RESIGN]

    def score(self, hints: int = 0) -> Score:
        return Score.of(self.moves, hints)

    def view(self) -> View:
        after = self.placed + 1
        return View(
            level=self.level,
            turned=self.turned,
            next=self.deal[after] if self.level.rules.peeks and after < STOCK_SIZE else None,
            stock=max(0, STOCK_SIZE - after),
            foundations=self.layout.foundations,
            piles=self.layout.piles,
            seen=self.deal[:after],
            moves=self.moves,
        )

    def play(self, move: str) -> "Position":
        """The position after a move, or `MalformedMove` or `IllegalMove` with the reason."""
        check_move(move)
        self._require_playing()
        if move == UNDO:
            return self._undo()
        if move == RESIGN:
            return self._replace(status=Status.RESIGNED if self.card_moves() else Status.LOST)

        layout = self.layout.move(move, self.turned)
        from_stock = move[0] == STOCK
        placed = self.placed + from_stock
        status = Status.PLAYING
        if placed == STOCK_SIZE:
            if not any(layout.piles):
                status = Status.WON
            elif from_stock and not layout.card_moves(None):
                # After a pile's play the same dead end can still be undone.
                status = Status.LOST
        return Position(self.deal, self.level, layout, placed, (*self.moves, move), status)

    def play_all(self, moves: Iterable[str]) -> "Position":
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def expire(self) -> "Position":
        self._require_playing()
        return self._replace(status=Status.EXPIRED)

    def _undo(self) -> "Position":
        if not self.moves:
            raise IllegalMove(Fact("nothing_to_undo"))
        if not self.can_undo:
            raise IllegalMove(Fact("undo_of_stock_card"))
        return self._replace(layout=self.layout.take_back(self.moves[-1]), moves=self.moves[:-1])

    def _require_playing(self) -> None:
        if self.status is not Status.PLAYING:
            raise IllegalMove(Fact("game_over"))
