"""Who may see what. Pages, the API and sockets all ask here, and nothing else decides.

The deal decides, never the kind of game, and staff have no privilege. An `admit_` function
raises a `Refusal` or records that the viewer is about to be shown cards.
"""

from accounts.models import User

from . import play
from .models import GAME_ID_LENGTH, Deal, Game
from .service.refusals import Forbidden, NotFound
from .service.viewer import Viewer


def find_game(game_id: str) -> Game:
    """The game with this id. One on a deal that has not opened does not exist yet."""
    game = None
    if len(game_id) == GAME_ID_LENGTH and game_id.isascii() and game_id.isalnum():
        game = Game.objects.select_related("deal__daily", "player").filter(pk=game_id).first()
    if game is None or not game.deal.is_open:
        raise NotFound("There is no such game.")
    return play.settle(game)


def owns(viewer: Viewer, game: Game) -> bool:
    return viewer == game.owner


def require_owner(viewer: Viewer, game: Game) -> None:
    if not owns(viewer, game):
        raise Forbidden("not_your_game", "Only its player moves in a game.")


def may_see_stock(viewer: Viewer, deal: Deal) -> bool:
    if not deal.is_open:
        return False
    return deal.is_public or Game.objects.of(viewer).filter(deal=deal).ended().exists()


def attempt_at_stake(viewer: Viewer, deal: Deal) -> Game | None:
    """The viewer's ranked game that seeing this stock would unrank. Pages ask before they do."""
    if deal.kind != Deal.Kind.LEVEL:
        return None
    return Game.objects.of(viewer).filter(deal=deal, ranked=True).playing().first()


def admit_to_stock(viewer: Viewer, deal: Deal) -> None:
    """For anything that reveals cards of the deal outside the viewer's own game."""
    if not may_see_stock(viewer, deal):
        raise Forbidden(
            "deal_guarded",
            f"{deal} is still being played. Its cards are only for those who have finished it.",
        )
    play.note_stock_shown(viewer, deal)


def require_watchable(viewer: Viewer, game: Game) -> None:
    """A game in progress is hidden if its player says so. Read afresh, since sockets ask again."""
    if not game.is_playing or game.player_id is None or owns(viewer, game):
        return
    if User.objects.filter(pk=game.player_id, watchable=False).exists():
        raise Forbidden("not_watchable", "This player has turned off being watched.")


def admit_to_table(viewer: Viewer, game: Game) -> None:
    """For a game's state, once or over a socket."""
    if not owns(viewer, game):
        require_watchable(viewer, game)
        admit_to_stock(viewer, game.deal)


def admit_to_replay(viewer: Viewer, game: Game) -> None:
    """For anything that shows a game together with its whole stock."""
    if game.is_playing:
        raise Forbidden("game_in_progress", "A game can be replayed once it has ended.")
    admit_to_stock(viewer, game.deal)


def may_export_stock(game: Game) -> bool:
    """Whether a player's own data holds the stock of this game of theirs."""
    if game.is_playing or attempt_at_stake(game.owner, game.deal):
        return False
    return may_see_stock(game.owner, game.deal)
