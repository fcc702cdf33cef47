"""What a profile says about a player's games. Every figure comes from `counted_games`."""

from dataclasses import dataclass

from django.db.models import Case, Count, Q, Value, When
from django.utils import timezone
from django.utils.translation import pgettext

from accounts.models import User
from game import access, deal_kinds, modes
from game.engine import Level, Status
from game.models import ENDED_AT, Game, GameQuerySet
from game.service.viewer import Viewer
from game.wording.titles import level_title

RECENT_GAMES = 10


@dataclass(frozen=True)
class Rate:
    wins: int = 0
    games: int = 0

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.wins + other.wins, self.games + other.games)

    @property
    def percent(self) -> int:
        """Rounded, but never to 0 or 100 unless it is exactly that."""
        rounded = round(100 * self.wins / self.games) if self.games else 0
        return min(99, max(1, rounded)) if 0 < self.wins < self.games else rounded


@dataclass(frozen=True)
class WinRates:
    by_series: dict[str, Rate]  # by title: the dailies and each level, if played

    @property
    def overall(self) -> Rate:
        return sum(self.by_series.values(), Rate())


@dataclass(frozen=True)
class RecentGame:
    game: Game
    may_replay: bool


def ended_games(player: User) -> GameQuerySet:
    """Without a bot's games on dailies that have not opened."""
    return Game.objects.filter(player=player, deal__opens_at__lte=timezone.now()).ended()


def games_shown(player: User, viewer: Viewer) -> GameQuerySet:
    """Only their player is told of games in progress, whose ids would lead to their tables."""
    if viewer.user_id == player.pk:
        return Game.objects.filter(player=player, deal__opens_at__lte=timezone.now())
    return access.listed_for(viewer, ended_games(player))


def counted_games(player: User) -> GameQuerySet:
    """The ranked games that a stranger may know of, so that everyone reads the same figures."""
    bots = Q(bot_ranked=True) | Q(mode__in=modes.having(bot=True))
    return games_shown(player, Viewer()).filter(Q(ranked=True) | bots)


def win_rates(games: GameQuerySet) -> WinRates:
    """A deal of the weekly tournament counts under its level."""
    dated = deal_kinds.having(dated=True)
    series_of = Case(When(deal__kind__in=dated, then=Value("dailies")), default="deal__level")
    counted = games.values_list(series_of).annotate(
        wins=Count("pk", filter=Q(status=Status.WON)), played=Count("pk")
    )
    rates = {name: Rate(wins, played) for name, wins, played in counted}
    # Translators: the daily deals, in a list beside the levels' names.
    titles = {"dailies": pgettext("kind of deal", "Daily")}
    titles |= {level: level_title(level) for level in Level}
    return WinRates({title: rates[name] for name, title in titles.items() if name in rates})


def latest(games: GameQuerySet) -> GameQuerySet:
    return games.select_related("deal__daily").order_by(ENDED_AT.desc(), "pk")


def recent_games(player: User, viewer: Viewer, page: int) -> tuple[list[RecentGame], bool]:
    """A page of ended games, newest first, and whether older ones follow."""
    first = (page - 1) * RECENT_GAMES
    listed = access.listed_for(viewer, ended_games(player))
    games = latest(listed)[first : first + RECENT_GAMES + 1].current()
    replayable = access.with_stock_open_to(viewer, [game.deal for game in games])
    shown = [RecentGame(game, game.deal in replayable) for game in games[:RECENT_GAMES]]
    return shown, len(games) > RECENT_GAMES
