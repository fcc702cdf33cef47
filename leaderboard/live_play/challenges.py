"""A score to beat on a level deal. The link names the game, so the score cannot be made up."""

from django.http import HttpRequest

from game import access
from game.models import Deal, Game
from game.service.refusals import NotFound

SESSION_KEY = "challenges"
REMEMBERED = 20


def can_be_challenge(game: Game) -> bool:
    return game.rules.challenge and not game.is_playing


def find(game_id: str) -> Game:
    game = access.find_game(game_id)
    if not can_be_challenge(game):
        raise NotFound("Only a finished game on a level deal can be a challenge.")
    return game


def remember(request: HttpRequest, game: Game) -> None:
    """So that the end screen can say who won. It outlasts signing up."""
    others = [pair for pair in request.session.get(SESSION_KEY, []) if pair[0] != game.deal_id]
    request.session[SESSION_KEY] = [*others, [game.deal_id, game.pk]][-REMEMBERED:]


def on_deal(request: HttpRequest, deal: Deal) -> Game | None:
    """The challenge in the page's address, or else the last one opened on this deal."""
    remembered = dict(request.session.get(SESSION_KEY, []))
    if not (game_id := request.GET.get("challenge") or remembered.get(deal.pk)):
        return None
    try:
        game = find(game_id)
    except NotFound:
        return None
    return game if game.deal_id == deal.pk else None
