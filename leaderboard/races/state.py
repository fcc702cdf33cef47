"""A room as it stands for one viewer: what its page, its panel and its socket all show."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.functional import cached_property

from game import access, visibility
from game.contest_kinds import Phase
from game.models import Game
from game.service.viewer import Viewer

from ..boards.rankings import ranks
from . import rooms
from .models import FEWEST_PLAYERS, DeletedRacer, Race, Seat


@dataclass(frozen=True)
class Racer:
    seat: Seat
    game: Game | None = None
    place: int | None = None
    deleted: DeletedRacer | None = None

    @property
    def name(self) -> str:
        return str(self.deleted) if self.deleted else self.seat.player.username

    @property
    def result(self) -> Game | DeletedRacer | None:
        return self.game or self.deleted


class Room:
    def __init__(self, race: Race, viewer: Viewer) -> None:
        self.race = race
        self.viewer = viewer
        games: dict[int | None, Game] = {}
        if (deal := race.deal) and deal.is_open:
            raced = Game.objects.filter(deal=deal).with_rules(raced=True)
            games = {game.player_id: game for game in raced.current()}
        self.phase = _phase_of(race, list(games.values()))
        self.seats = self._as_seen(race.seats.all())
        self.racers = [Racer(seat, games.get(seat.player_id)) for seat in self.seats]
        if deal:
            self.racers += [
                Racer(Seat(player_id=each.former_id), deleted=each)
                for each in race.deleted_racers.order_by("pk")
            ]
        if self.phase is Phase.FINISHED:
            self.racers = _placed(self.racers)

    @cached_property
    def me(self) -> Racer | None:
        return next((r for r in self.racers if r.seat.player_id == self.viewer.user_id), None)

    @property
    def host(self) -> Seat | None:
        return self.seats[0] if self.seats else None

    @property
    def free_seats(self) -> int:
        return self.race.rules.capacity - len(self.seats)

    @property
    def has_enough_players(self) -> bool:
        return len(self.seats) >= FEWEST_PLAYERS

    @property
    def may_start(self) -> bool:
        return self.phase is Phase.WAITING and rooms.may_start(self.seats, self.viewer.user_id)

    @cached_property
    def absent(self) -> list[Seat]:
        """The others who would miss a start now: away, or not back for the rematch."""
        away = [s for s in self.seats if not s.is_present and s.player_id != self.viewer.user_id]
        return [*away, *self._as_seen(rooms.not_back(self.race))]

    @cached_property
    def removed_me(self) -> bool:
        return self.race.has_removed(self.viewer.user_id or 0)

    @cached_property
    def deal_is_ready(self) -> bool:
        return self.race.deal_is_ready

    @cached_property
    def may_see_stock(self) -> bool:
        return self.race.deal is not None and access.may_see_stock(self.viewer, self.race.deal)

    @property
    def winners(self) -> list[Racer]:
        return [racer for racer in self.racers if racer.place == 1]

    @property
    def still_racing(self) -> int:
        return sum(1 for racer in self.racers if racer.game and racer.game.is_playing)

    @property
    def rematch_has_begun(self) -> bool:
        rematch: Race | None = getattr(self.race, "rematch", None)
        return rematch is not None and rematch.deal_id is not None

    @cached_property
    def rematch_seats(self) -> list[Seat]:
        """Who is waiting in the rematch's room."""
        rematch: Race | None = getattr(self.race, "rematch", None)
        if rematch is None or rematch.phase is not Phase.WAITING:
            return []
        return self._as_seen(rematch.seats.all())

    def _as_seen(self, found: QuerySet[Seat]) -> list[Seat]:
        seats = list(found.select_related("player"))
        hidden = visibility.hidden_from(self.viewer, (seat.player for seat in seats))
        for seat in seats:
            seat.player = visibility.as_seen(seat.player, hidden)
        return seats


def _phase_of(race: Race, games: list[Game]) -> Phase:
    """The race's phase, in step with the games as they were read a moment ago."""
    if games:
        return Phase.RUNNING if any(game.is_playing for game in games) else Phase.FINISHED
    return Phase.COUNTDOWN if (phase := race.phase) is Phase.RUNNING else phase


def _placed(racers: list[Racer]) -> list[Racer]:
    """The score decides, then time. Those level on both share a place."""

    def merit(racer: Racer) -> tuple[int, timedelta]:
        result = racer.result
        return (-result.score, result.duration) if result else (0, timedelta.max)

    return [replace(racer, place=rank) for rank, racer in ranks(sorted(racers, key=merit), merit)]
