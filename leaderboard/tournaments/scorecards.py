"""One player's scorecard: each deal of a tournament with their game on it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from game.models import Game
from game.service.viewer import Viewer

from ..boards.entries import Page
from ..boards.options import Options
from .boards import TournamentBoard
from .models import Round


@dataclass(frozen=True)
class RoundGame:
    round: Round
    game: Game | None

    @property
    def has_ended(self) -> bool:
        return self.game is not None and not self.game.is_playing


class Scorecard:
    def __init__(self, board: TournamentBoard, player: Viewer) -> None:
        self.board, self.tournament, self._player = board, board.tournament, player
        attempts = board.games().of(player).with_rules(once=True)
        # A bot's games are stored before the deals open.
        games = attempts.current() if self.tournament.has_begun else []
        game_on = {game.deal_id: game for game in games}
        self.lines = [RoundGame(each, game_on.get(each.deal_id)) for each in board.rounds]

    @property
    def next(self) -> RoundGame | None:
        """A game in progress, or else the first deal not begun, while there is time."""
        if self.tournament.is_over or not self.tournament.has_begun:
            return None
        left = [line for line in self.lines if not line.has_ended]
        return min(left, key=lambda line: line.game is None, default=None)

    @property
    def is_begun(self) -> bool:
        return any(line.game for line in self.lines)

    @cached_property
    def place(self) -> Page:
        """Its `me` and `players` say where the player stands."""
        return self.board.page(self._player, Options(size=1))

    def line_on(self, deal_id: int) -> RoundGame:
        return next(line for line in self.lines if line.round.deal_id == deal_id)
