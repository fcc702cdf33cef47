"""Everything that changes a room. Each change holds the room's lock and then tells its sockets."""

import contextlib
from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.models import Game, is_game_id
from game.play import races as play
from game.realtime.switchboard import announce
from game.service import queues
from game.service.refusals import Forbidden, NotFound, Refusal, TryAgain

from .models import FEWEST_PLAYERS, MOST_PLAYERS, ROOM_LIFE, Phase, Race, Seat

COUNTDOWN = timedelta(seconds=5)
# One query each. From the race that this reaches, its page leads further on.
MOST_REMATCHES_FOLLOWED = 50


def find(race_id: str) -> Race:
    races = Race.objects.select_related("deal", "rematch")
    if is_game_id(race_id) and (race := races.filter(pk=race_id).first()):
        return race
    raise NotFound("There is no such race. Check the link, or ask for a new one.")


@transaction.atomic
def create(player_id: int, level: str, minutes: int, rematch_of: Race | None = None) -> Race:
    race = Race.objects.create(level=level, minutes=minutes, rematch_of=rematch_of)
    Seat.objects.create(race=race, player_id=player_id, number=0)
    if not play.unopened_deals(level).exists():
        queues.request(queues.MINT_RACE_DEALS)
    return race


def join(race: Race, player_id: int) -> None:
    with _changing(race) as race:
        seats = dict(race.seats.values_list("player", "number"))
        if player_id in seats:
            return
        _require_waiting(race)
        if race.removed.filter(pk=player_id).exists():
            raise Forbidden("removed", "The host removed you from this room.")
        free = set(range(MOST_PLAYERS)) - set(seats.values())
        if not free:
            raise Refusal("room_full", f"This room is full: {MOST_PLAYERS} can race.", 409)
        Seat.objects.create(race=race, player_id=player_id, number=min(free))
        _start_if_all_are_back(race)


def unseat(race: Race, player_id: int, by: int) -> None:
    """A player leaves, or the host removes one."""
    with _changing(race) as race:
        _require_waiting(race)
        seats = {seat.player_id: seat for seat in race.seats.all()}
        if by not in (player_id, next(iter(seats), None)):
            raise Forbidden("not_host", "Only the host removes a player.")
        if player_id in seats:
            seats[player_id].delete()
            if by != player_id:
                race.removed.add(player_id)


def may_start(seats: Sequence[Seat], player_id: int | None) -> bool:
    """The host may, and so may any other player while the host is away."""
    seated = [seat.player_id for seat in seats]
    return player_id in seated and (player_id == seated[0] or seats[0].is_away)


def start(race: Race, player_id: int) -> None:
    with _changing(race) as race:
        if race.deal_id:
            return
        _require_waiting(race)
        seats = list(race.seats.all())
        if not may_start(seats, player_id):
            raise Forbidden("not_host", "Only the host starts the race.")
        if len(seats) < FEWEST_PLAYERS:
            raise Refusal("too_few", f"A race needs {FEWEST_PLAYERS} players. Share the link.", 409)
        _deal(race)


def rematch(race: Race, player_id: int) -> Race:
    """The one room that follows this race. It starts by itself when all are present."""
    with _changing(race) as race:
        mine = Game.objects.filter(deal__race=race, player_id=player_id).with_rules(raced=True)
        if not mine.ended().exists():
            raise Forbidden("not_finished", "A rematch is for those who have finished this race.")
        lapsed = Race.objects.filter(deal=None, created_at__lte=timezone.now() - ROOM_LIFE)
        lapsed.filter(rematch_of=race).update(rematch_of=None)
        following = Race.objects.filter(rematch_of=race).first()
        if following is None:
            return create(player_id, race.level, race.minutes, rematch_of=race)
        if following.deal_id:
            return latest_of_series(following)
        # If it is full, or the player was removed from it, its page says so.
        with contextlib.suppress(Refusal):
            join(following, player_id)
        return following


def latest_of_series(race: Race) -> Race:
    for _ in range(MOST_REMATCHES_FOLLOWED):
        following = Race.objects.select_related("deal").filter(rematch_of=race).first()
        if following is None or following.phase is Phase.CLOSED:
            break
        race = following
    return race


def not_back(race: Race) -> QuerySet[Seat]:
    """The seats in the race before this rematch whose players have none in it."""
    if race.rematch_of_id is None:
        return Seat.objects.none()
    return Seat.objects.filter(race=race.rematch_of_id).exclude(
        player__in=race.seats.values("player")
    )


def note_presence(race: Race, player_id: int, looking: bool | None = None) -> None:
    """A heartbeat of the room's page, which may also say whether the page is in sight."""
    if race.phase is not Phase.WAITING or not (seat := race.seats.filter(player=player_id).first()):
        return
    told = {} if looking is None else {"looking": looking}
    Seat.objects.filter(pk=seat.pk).update(seen_at=timezone.now(), **told)
    if seat.is_away or looking not in (None, seat.looking):
        announce(race.group, {})
    if _all_are_back(race) and play.unopened_deals(race.level).exists():
        with _changing(race) as race:
            _start_if_all_are_back(race)


@contextlib.contextmanager
def _changing(race: Race) -> Iterator[Race]:
    with transaction.atomic():
        yield Race.objects.select_for_update(no_key=True).get(pk=race.pk)
        announce(race.group, {})


def _require_waiting(race: Race) -> None:
    if race.deal_id:
        raise Refusal("race_started", "This race has already started.", 409)
    if race.phase is Phase.CLOSED:
        raise Refusal("room_closed", "This room was not started within a day, and closed.", 409)


def _all_are_back(race: Race) -> bool:
    if race.rematch_of_id is None or race.deal_id or not_back(race).exists():
        return False
    seats = race.seats.all()
    return len(seats) >= FEWEST_PLAYERS and all(seat.is_present for seat in seats)


def _start_if_all_are_back(race: Race) -> None:
    if _all_are_back(race):
        # With no deal ready the room says so, and a later heartbeat starts it.
        with contextlib.suppress(TryAgain):
            _deal(race)


def _deal(race: Race) -> None:
    begins = timezone.now() + COUNTDOWN
    players = race.seats.values_list("player", flat=True)
    ends = begins + timedelta(minutes=race.minutes)
    race.deal = play.start_race(race.level, players, begins, ends)
    race.save(update_fields=["deal"])
    if race.rematch_of:
        announce(race.rematch_of.group, {})
