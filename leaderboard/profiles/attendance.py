"""Who has played a daily."""

from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import User
from game.models import Deal, Game


@dataclass(frozen=True)
class Attendance:
    player: User
    game: Game | None


@dataclass(frozen=True)
class Absent:
    """Those whom a board cannot list yet."""

    playing: list[User]
    not_begun: list[User]


def attendance(players: Iterable[User], daily: Deal | None) -> list[Attendance]:
    """In the order given."""
    players = list(players)
    games = Game.objects.filter(deal=daily, player__in=players).with_rules(once=True)
    game_of = {
        game.player_id: game for game in games.only("player", "status", "score", "struck_at")
    }
    return [Attendance(player, game_of.get(player.pk)) for player in players]


def absent_from(daily: Deal, players: Iterable[User]) -> Absent:
    everyone = attendance(players, daily)
    return Absent(
        playing=[each.player for each in everyone if each.game and each.game.is_playing],
        not_begun=[each.player for each in everyone if not each.game],
    )
