"""Who has played today's daily."""

from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import User
from game.deals import calendar, catalog
from game.models import Game


@dataclass(frozen=True)
class Attendance:
    player: User
    game: Game | None


def attendance(players: Iterable[User]) -> list[Attendance]:
    """In the order given. Today's attempts cannot be overdue: they run until tomorrow."""
    players = list(players)
    # Looked up apart: in a join the database would read all of the day's games.
    deal = catalog.dailies().filter(daily__date=calendar.today()).first()
    games = Game.objects.filter(deal=deal, player__in=players).with_rules(once=True)
    game_of = {
        game.player_id: game for game in games.only("player", "status", "score", "struck_at")
    }
    return [Attendance(player, game_of.get(player.pk)) for player in players]
