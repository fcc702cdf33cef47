"""A score to beat on a level deal. The link names the game, so the score cannot be made up."""

from django.http import HttpRequest

from game import access
from game.models import Deal, Game, is_game_id
from game.service.refusals import NotFound
from game.service.viewer import Viewer

SESSION_KEY = "challenges"
REMEMBERED = 20


def can_be_challenge(game: Game) -> bool:
    is_banned = game.player is not None and not game.player.is_active
    return game.rules.challenge and not game.is_playing and not is_banned


def find(game_id: str) -> Game:
    game = access.find_game(game_id)
    if not can_be_challenge(game):
        raise NotFound("Only a finished game on a level deal can be a challenge.")
    return game


def remember(request: HttpRequest, game: Game) -> None:
    """So that the end screen can say who won. It outlasts signing up."""
    opened, latest = request.session.get(SESSION_KEY, []), [game.deal_id, game.pk]
    if opened[-1:] != [latest] and not access.owns(Viewer.of(request), game):
        others = [pair for pair in opened if pair != latest]
        request.session[SESSION_KEY] = [*others, latest][-REMEMBERED:]


def on_deal(request: HttpRequest, deal: Deal) -> list[Game]:
    """All that were opened on this deal: the one in the page's address, then the latest first."""
    opened = [pk for deal_id, pk in request.session.get(SESSION_KEY, []) if deal_id == deal.pk]
    named = request.GET.get("challenge", "")
    wanted = list(dict.fromkeys(filter(is_game_id, [named, *reversed(opened)])))
    games = Game.objects.filter(deal=deal, pk__in=wanted).select_related("player").current()
    found = sorted(filter(can_be_challenge, games), key=lambda game: wanted.index(game.pk))
    # People also pass on the address that a challenge's link leads to.
    if found and found[0].pk == named:
        remember(request, found[0])
    return found
