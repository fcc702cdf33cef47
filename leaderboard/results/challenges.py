"""A score to beat. The link names the game, so the score cannot be made up."""

from django.http import HttpRequest

from game import access, visibility
from game.models import Deal, Game, GameQuerySet
from game.service.compiled import compiled
from game.service.viewer import Viewer

SESSION_KEY = "challenges"
REMEMBERED = 20


def is_shown(game: Game) -> bool:
    """The id of a game on a private deal would lead a stranger to the others who played it."""
    is_banned = game.player is not None and not game.player.is_active
    return game.deal.rules.public_page and not game.is_playing and not is_banned


def as_challenges(viewer: Viewer, games: list[Game]) -> list[Game]:
    """A private player's result is a challenge without a name, and a blocked player's is none.

    The games are changed in place, so that none has a name that the viewer may not see.
    """
    hidden = visibility.hidden_from(viewer, (game.player for game in games))
    for game in games:
        game.player = game.player and visibility.as_seen(game.player, hidden)
    return [game for game in games if hidden.get(game.player_id or 0) is not visibility.BLOCKED]


def remember(request: HttpRequest, game: Game) -> None:
    """So that the end screen can say who won. It outlasts signing up."""
    opened, latest = request.session.get(SESSION_KEY, []), [game.deal_id, game.pk]
    is_anothers = not access.owns(Viewer.of(request), game)
    if game.rules.challenge and is_anothers and opened[-1:] != [latest]:
        others = [pair for pair in opened if pair != latest]
        request.session[SESSION_KEY] = [*others, latest][-REMEMBERED:]


def on_deal(request: HttpRequest, deal: Deal) -> list[Game]:
    """All that were opened on this deal, the latest first."""
    opened = request.session.get(SESSION_KEY, [])
    return _of_others(request, [pk for deal_id, pk in reversed(opened) if deal_id == deal.pk])


def waiting(request: HttpRequest) -> Game | None:
    """The one opened last, if the viewer has yet to begin its deal."""
    latest = _of_others(request, [pk for _, pk in request.session.get(SESSION_KEY, [])[-1:]])
    for game in latest:
        own = Game.objects.of(Viewer.of(request)).filter(deal=game.deal)
        if not own.with_rules(from_start=True).exists():
            return game
    return None


def _of_others(request: HttpRequest, ids: list[str]) -> list[Game]:
    """A guest who opened a link may since have signed in as its sender."""
    if not ids:
        return []
    viewer = Viewer.of(request)
    games = [game.current() for game in _games(ids)]
    found = [game for game in games if is_shown(game) and not access.owns(viewer, game)]
    return sorted(as_challenges(viewer, found), key=lambda game: ids.index(game.pk))


@compiled
def _games(ids: list[str]) -> GameQuerySet:
    return Game.objects.filter(pk__in=ids).select_related("deal", "player")
