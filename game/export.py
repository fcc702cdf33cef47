from collections.abc import Iterator
from typing import Any

from accounts.export import in_batches, part
from accounts.models import User

from . import access
from .learn.models import FinishedLesson
from .models import Encounter, Game, Review
from .puzzles import standing
from .puzzles.models import Puzzle, Try
from .service.viewer import Viewer
from .study import replays
from .study.findings import with_words


@part
def games(player: User) -> Iterator[dict[str, Any]]:
    for batch in in_batches(player.game_set.select_related("deal").order_by("started_at", "pk")):
        shown = access.with_stock_exportable(Viewer(player.pk), {game.deal for game in batch})
        for game in (each.current() for each in batch if each.deal.is_open):
            yield _describe(game, with_stock=game.deal in shown and not game.is_playing)


@part
def reviews(player: User) -> Iterator[dict[str, Any]]:
    done = Review.objects.filter(game__player=player, findings__isnull=False)
    for batch in in_batches(done.select_related("game__deal")):
        # A winning line gives the stock away.
        shown = access.with_stock_exportable(Viewer(player.pk), {each.game.deal for each in batch})
        for each in batch:
            withheld = {} if each.game.deal in shown else {"no_return": None}
            yield {
                "game": each.game_id,
                "advisor_version": each.advisor_version,
                "findings": with_words(each.findings or {}) | withheld,
            }


@part
def level_deals_met(player: User) -> Iterator[dict[str, Any]]:
    met = Encounter.objects.of(Viewer(player.pk)).select_related("deal").order_by("pk")
    for batch in in_batches(met):
        yield from ({"deal": str(each.deal), "at": each.met_at} for each in batch)


@part
def lessons(player: User) -> list[dict[str, Any]]:
    finished = FinishedLesson.objects.filter(player=player).order_by("finished_at", "pk")
    return [{"lesson": each.lesson, "at": each.finished_at} for each in finished]


@part
def puzzle_rating(player: User) -> dict[str, Any]:
    return standing.of(Viewer(player.pk))._asdict()


@part
def puzzle_tries(player: User) -> Iterator[dict[str, Any]]:
    fields = ("met_at", "tried_at", "move", "right", "change")
    for batch in in_batches(Try.objects.of(Viewer(player.pk)).order_by("met_at", "pk")):
        for each in batch:
            yield {"puzzle": each.puzzle_id, **{name: getattr(each, name) for name in fields}}


@part
def drills(player: User) -> Iterator[dict[str, Any]]:
    """Without their answers, which stay on the server until they are tried."""
    for batch in in_batches(Puzzle.objects.filter(game__player=player).order_by("pk")):
        for each in batch:
            yield {
                "puzzle": each.pk,
                "game": each.game_id,
                "move_number": each.move_number,
                "played": each.played,
                "view": each.position,
            }


def _describe(game: Game, with_stock: bool) -> dict[str, Any]:
    described = replays.replay(game)
    if not with_stock:
        described |= {"deal": None, "view": game.position.view().to_json()}
    fields = ("mode", "ranked", "held", "started_at", "local_date", "ended_at", "struck_at")
    return {"title": str(game.deal), **described, **{name: getattr(game, name) for name in fields}}
