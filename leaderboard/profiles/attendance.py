"""Who has played a daily."""

from collections.abc import Iterable
from dataclasses import dataclass

from accounts.models import User
from game.models import Deal, Game, GameQuerySet
from game.service.compiled import compiled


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
    games = _attempts(daily.pk, [player.pk for player in players]) if daily else []
    game_of = {game.player_id: game for game in games}
    return [Attendance(player, game_of.get(player.pk)) for player in players]


@compiled
def _attempts(deal_id: int, player_ids: list[int]) -> GameQuerySet:
    games = Game.objects.filter(deal=deal_id, player__in=player_ids).with_rules(once=True)
    return games.only("player", "status", "score", "struck_at")


def absent_from(daily: Deal, players: Iterable[User]) -> Absent:
    everyone = attendance(players, daily)
    return Absent(
        playing=[each.player for each in everyone if each.game and each.game.is_playing],
        not_begun=[each.player for each in everyone if not each.game],
    )
