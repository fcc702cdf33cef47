"""What the pages that show a deal's stock have in common."""

from django.http import HttpRequest, HttpResponse, QueryDict

from game import access
from game.deals.catalog import MAX_DEAL_NUMBER
from game.engine import Level
from game.models import Deal, Game
from game.service.refusals import NotFound, Refusal
from game.service.viewer import Viewer

from .spoilers import ask_before_unranking


def find_deal(kind: str, level: str, number: int) -> Deal:
    deal = None
    if kind in Deal.Kind.values and level in list(Level) and number <= MAX_DEAL_NUMBER:
        deal = Deal.objects.filter(kind=kind, level=level, number=number).first()
    if deal is None or not deal.is_open:
        raise NotFound("There is no such deal.")
    return deal


def enter_deal(request: HttpRequest, deal: Deal) -> HttpResponse | None:
    """Admit the viewer to the stock, or return the question that they must answer first."""
    if question := ask_before_unranking(request, deal):
        return question
    access.admit_to_stock(Viewer.remembered(request), deal)
    return None


def enter_games(request: HttpRequest, *games: Game) -> HttpResponse | None:
    """Like `enter_deal`, for replays of games on one deal."""
    ended = not any(game.is_playing for game in games)
    if ended and (question := ask_before_unranking(request, games[0].deal)):
        return question
    # One in progress goes first: its refusal must come before anything counts as shown.
    for game in sorted(games, key=lambda game: not game.is_playing):
        access.admit_to_replay(Viewer.remembered(request), game)
    return None


def number_up_to(last: int, fields: QueryDict, name: str, default: int | None = None) -> int:
    text = fields.get(name)
    if text is None and default is not None:
        return default
    if not (text and text.isdecimal() and len(text) <= 9 and int(text) <= last):
        raise Refusal("bad_request", f"The {name} must be a whole number from 0 to {last}.")
    return int(text)
