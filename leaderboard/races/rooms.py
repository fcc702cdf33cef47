"""Everything that changes a room."""

import contextlib
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.contest_kinds import Phase
from game.models import Game
from game.play import contests
from game.realtime.broadcasts import announce
from game.service import queues
from game.service.refusals import Forbidden, Refusal, TryAgain

from ..contests import roster
from .models import FEWEST_PLAYERS, ROOM_LIFE, Race, Seat

COUNTDOWN = timedelta(seconds=5)
# One query each. From the race that this reaches, its page leads further on.
MOST_REMATCHES_FOLLOWED = 50


@transaction.atomic
def create(player_id: int, level: str, minutes: int, rematch_of: Race | None = None) -> Race:
    race = Race.objects.create(level=level, minutes=minutes, rematch_of=rematch_of)
    race.enrol(player_id)
    if not race.deal_is_ready:
        queues.request(race.rules.minting)
    return race


def join(race: Race, player_id: int) -> None:
    is_blocked = race.seats.filter(player__blocks__blocked=player_id).exists()
    if is_blocked and not race.seats.filter(player=player_id).exists():
        raise Forbidden("not_joinable", _("You cannot join this room."))
    roster.join(race, player_id)
    _start_if_all_are_back(race)


def remove(race: Race, player_id: int, by: int) -> None:
    """Unlike one who leaves, they cannot join again."""
    with roster.changing(race) as race:
        race.require_phase(Phase.WAITING)
        seats = {seat.player_id: seat for seat in race.seats.all()}
        if by not in (player_id, next(iter(seats), None)):
            raise Forbidden("not_host", _("Only the host removes a player."))
        if player_id in seats:
            seats[player_id].delete()
            if by != player_id:
                race.removed.add(player_id)


def may_start(seats: Sequence[Seat], player_id: int | None) -> bool:
    """The host may, and so may any other player while the host is away."""
    seated = [seat.player_id for seat in seats]
    return player_id in seated and (player_id == seated[0] or seats[0].is_away)


def start(race: Race, player_id: int) -> None:
    with roster.changing(race) as race:
        if race.deal_id:
            return
        race.require_phase(Phase.WAITING)
        seats = list(race.seats.all())
        if not may_start(seats, player_id):
            raise Forbidden("not_host", _("Only the host starts the race."))
        if len(seats) < FEWEST_PLAYERS:
            message = ngettext(
                "A race needs {count} player. Share the link.",
                "A race needs {count} players. Share the link.",
                FEWEST_PLAYERS,
            )
            raise Refusal("too_few", message.format(count=FEWEST_PLAYERS), 409)
        _deal(race)


def rematch(race: Race, player_id: int) -> Race:
    """The one room that follows this race. It starts by itself when all are present."""
    with roster.changing(race) as race:
        mine = Game.objects.filter(deal__race=race, player_id=player_id).with_rules(raced=True)
        if not mine.ended().exists():
            raise Forbidden(
                "not_finished", _("A rematch is for those who have finished this race.")
            )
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
    for _step in range(MOST_REMATCHES_FOLLOWED):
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
    _start_if_all_are_back(race)


def _all_are_back(race: Race) -> bool:
    if race.rematch_of_id is None or race.phase is not Phase.WAITING or not_back(race).exists():
        return False
    seats = race.seats.all()
    return len(seats) >= FEWEST_PLAYERS and all(seat.is_present for seat in seats)


def _start_if_all_are_back(race: Race) -> None:
    """With no deal ready the room says so, and a later heartbeat starts it."""
    if _all_are_back(race) and race.deal_is_ready:
        with contextlib.suppress(TryAgain), roster.changing(race) as race:
            if _all_are_back(race):
                _deal(race)


def _deal(race: Race) -> None:
    begins = timezone.now() + COUNTDOWN
    ends = begins + timedelta(minutes=race.minutes)
    [race.deal] = contests.claim(race.rules, race.level, 1, begins, ends)
    contests.start_together(race.rules, race.deal, race.seats.values_list("player", flat=True))
    race.save(update_fields=["deal"])
    if race.rematch_of:
        announce(race.rematch_of.group, {})
