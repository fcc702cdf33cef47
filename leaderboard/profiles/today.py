"""Who has played today's daily."""

from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import User
from game import calendar
from game.models import Game


@dataclass(frozen=True)
class Attendance:
    player: User
    game: Game | None


def attendance(players: Iterable[User]) -> list[Attendance]:
    """In the order given. Today's attempts cannot be overdue: they run until tomorrow."""
    players = list(players)
    games = Game.objects.filter(
        deal__daily__date=calendar.today(), ranked=True, player__in=players
    ).only("player", "status", "score")
    game_of = {game.player_id: game for game in games}
    return [Attendance(player, game_of.get(player.pk)) for player in players]
