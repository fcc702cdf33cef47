"""One deal's board. Equal scores share a rank and are listed by who finished first."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from django.db.models import Count

from game import play
from game.models import Deal, Game, GameQuerySet
from game.viewer import Viewer

PAGE_SIZE = 50


@dataclass(frozen=True)
class Entry:
    rank: int | None
    game: Game


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    me: Entry | None
    number: int
    pages: int

    @property
    def me_elsewhere(self) -> Entry | None:
        return None if self.me in self.entries else self.me


class DealBoard:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        play.expire_overdue(Game.objects.filter(deal=deal))

    @cached_property
    def players_by_score(self) -> dict[int, int]:
        return dict(self._results().values_list("score").annotate(Count("pk")))

    @property
    def players(self) -> int:
        return sum(self.players_by_score.values())

    def rank_of(self, score: int) -> int:
        return 1 + sum(count for other, count in self.players_by_score.items() if other > score)

    def page(self, viewer: Viewer, number: int = 1, size: int = PAGE_SIZE) -> Page:
        results = self._results().select_related("player").order_by("-score", "ended_at", "pk")
        pages = max(1, ceil(self.players / size))
        games = list(results[(number - 1) * size : number * size]) if number <= pages else []
        mine = results.of(viewer).first()
        return Page(
            entries=[Entry(self.rank_of(game.score), game) for game in games],
            me=Entry(self.rank_of(mine.score), mine) if mine else None,
            number=number,
            pages=pages,
        )

    def house(self) -> list[Entry]:
        """The bots' results, which take no rank."""
        games = Game.objects.filter(deal=self.deal, mode=Game.Mode.HOUSE).select_related("player")
        return [Entry(None, game) for game in games.order_by("-score", "-player_id")]

    def _results(self) -> GameQuerySet:
        return Game.objects.filter(deal=self.deal, ranked=True).ended()
