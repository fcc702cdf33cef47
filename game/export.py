from typing import Any

from accounts.export import part
from accounts.models import User

from . import access
from .models import Encounter, Game, Review
from .service.viewer import Viewer
from .study import replays


@part
def games(player: User) -> list[dict[str, Any]]:
    stored = player.game_set.select_related("deal", "player").order_by("started_at")
    return [_describe(game.current()) for game in stored.iterator() if game.deal.is_open]


@part
def reviews(player: User) -> list[Any]:
    done = Review.objects.filter(game__player=player, findings__isnull=False)
    return list(done.values("game", "advisor_version", "findings"))


@part
def level_deals_met(player: User) -> list[dict[str, Any]]:
    met = Encounter.objects.of(Viewer(player.pk)).select_related("deal").order_by("pk")
    return [{"deal": str(each.deal), "at": each.met_at} for each in met]


def _describe(game: Game) -> dict[str, Any]:
    described = replays.replay(game)
    if not access.may_export_stock(game):
        described |= {"deal": None, "view": game.position.view().to_json()}
    fields = ("mode", "ranked", "started_at", "ended_at", "struck_at")
    return {"title": str(game.deal), **described, **{name: getattr(game, name) for name in fields}}
