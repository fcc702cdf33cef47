"""Who may see what. Pages, the API and sockets all ask here, and `visibility` for names.

The deal decides, never the kind of game, and staff have no privilege. An `admit_` function
raises a `Refusal` or records that the viewer is about to be shown cards. If that would unrank
the viewer's game in progress, it refuses unless told to `unrank`.
"""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User

from . import deal_kinds, play, visibility
from .deals import catalog
from .models import Deal, Encounter, Game, GameQuerySet, is_game_id
from .service.compiled import compiled
from .service.refusals import Forbidden, NotFound
from .service.viewer import Viewer


def find_game(game_id: str) -> Game:
    """The game with this id. One on a deal that has not opened does not exist yet."""
    game = next(iter(_game(game_id)), None) if is_game_id(game_id) else None
    if game is None or not game.deal.is_open:
        raise NotFound(_("There is no such game."))
    return game.current()


@compiled
def _game(game_id: str) -> GameQuerySet:
    return Game.objects.select_related("deal__daily", "player").filter(pk=game_id)


def find_deal(viewer: Viewer, kind: str, level: str, number: int) -> Deal:
    """Numbers can be guessed, so an unlisted deal is found only by those with a game on it."""
    deal = catalog.find_deal(kind, level, number)
    if not deal.rules.listed and not Game.objects.of(viewer).filter(deal=deal).exists():
        # Translators: {deal} is a title, such as "Daily #12".
        message = _("This page is for those who have played {deal}.")
        raise Forbidden("private_deal", message.format(deal=deal))
    return deal


def listed_for(viewer: Viewer, games: GameQuerySet) -> GameQuerySet:
    """Of an account's games, those that its profile shows to this viewer."""
    listed = Q(deal__kind__in=deal_kinds.having(listed=True))
    return games.filter(listed | Q(player=viewer.user_id or 0))


def owns(viewer: Viewer, game: Game) -> bool:
    return viewer == game.owner


def require_owner(viewer: Viewer, game: Game) -> None:
    if not owns(viewer, game):
        raise Forbidden("not_your_game", _("Only its player moves in a game."))


def may_see_stock(viewer: Viewer, deal: Deal) -> bool:
    return deal in with_stock_open_to(viewer, [deal])


def with_stock_open_to(viewer: Viewer, deals: Collection[Deal]) -> set[Deal]:
    guarded = [deal.pk for deal in deals if deal.is_open and not deal.is_public]
    ended = set(_finished_among(viewer, guarded))
    return {deal for deal in deals if deal.is_open and (deal.is_public or deal.pk in ended)}


@compiled
def _finished_among(viewer: Viewer, deal_ids: list[int]) -> QuerySet[Game, int]:
    return Game.objects.of(viewer).filter(deal__in=deal_ids).ended().values_list("deal", flat=True)


def attempt_at_stake(viewer: Viewer, deal: Deal) -> Game | None:
    """The viewer's ranked game that seeing this stock would unrank. Pages ask before they do."""
    if not deal.rules.scoutable:
        return None
    return play.games_at_stake(viewer).filter(deal=deal).first()


def first_attempt_at_stake(viewer: Viewer, deal: Deal) -> bool:
    """Whether seeing this stock would unrank a game that the viewer has yet to begin."""
    if not deal.rules.scoutable or not viewer.signed_in:
        return False
    return not Encounter.objects.of(viewer).filter(deal=deal).exists()


def admit_to_stock(
    viewer: Viewer, deal: Deal, only_watched: str = "", *, unrank: bool = False
) -> None:
    """For anything that reveals cards of the deal outside the viewer's own game."""
    if not may_see_stock(viewer, deal):
        # Translators: {deal} is a title, such as "Daily #12".
        message = _(
            "{deal} is still being played. Its cards are only for those who have finished it."
        )
        raise Forbidden("deal_guarded", message.format(deal=deal))
    play.note_stock_shown(viewer, deal, only_watched, unrank=unrank)


def watchable_by(viewer: Viewer, players: QuerySet[User]) -> QuerySet[User]:
    """Those who let this viewer watch, if `visibility` shows them at all."""
    willing = players.filter(watchable=True)
    return willing.exclude(blocks__blocked=viewer.user_id) if viewer.user_id else willing


def require_watchable(viewer: Viewer, game: Game) -> None:
    """Read afresh, since sockets ask again. A blocked viewer is not told why."""
    if game.player_id is None or owns(viewer, game):
        return
    player = User.objects.filter(pk=game.player_id)
    visibility.require_shown(viewer, *player)
    if game.is_playing and not watchable_by(viewer, player).exists():
        raise Forbidden("not_watchable", _("This player has turned off being watched."))


def admit_to_table(viewer: Viewer, game: Game, *, unrank: bool = False) -> None:
    """For a game's state, once or over a socket."""
    if not owns(viewer, game):
        require_watchable(viewer, game)
        admit_to_stock(viewer, game.deal, only_watched=game.pk, unrank=unrank)


def admit_to_replay(viewer: Viewer, *games: Game, unrank: bool = False) -> None:
    """For anything that shows games of one deal together with its whole stock."""
    visibility.require_shown(viewer, *(game.player for game in games))
    if any(game.is_playing for game in games):
        raise Forbidden(
            "game_in_progress",
            # Translators: replayed means watched again.
            _("A game can be replayed once it has ended."),
        )
    admit_to_stock(viewer, games[0].deal, unrank=unrank)


def may_go_back(game: Game) -> bool:
    """Whether its player is offered a fork from before a lock. An attempt has to end first."""
    return game.rules.second_tries and not (game.counts and game.is_playing)


def require_way_back(viewer: Viewer, game: Game) -> None:
    require_owner(viewer, game)
    if not may_go_back(game):
        raise Forbidden(
            "no_second_try",
            # Translators: a game that counts is a ranked one.
            _("There is no going back in a game that counts."),
        )


def with_stock_exportable(viewer: Viewer, deals: Collection[Deal]) -> set[Deal]:
    """The deals whose stock goes into the viewer's own data, with their ended games."""
    withheld = set(play.games_at_stake(viewer).values_list("deal", flat=True))
    return {deal for deal in with_stock_open_to(viewer, deals) if deal.pk not in withheld}


def may_export_stock(game: Game) -> bool:
    return not game.is_playing and bool(with_stock_exportable(game.owner, [game.deal]))
