"""Making and cancelling tournaments. Locks go in one order: player, league, tournament."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.changes import lock_player
from accounts.languages import in_english
from accounts.models import User
from game.deals import weeks
from game.models import Deal
from game.play import contests
from game.service.refusals import Forbidden, Refusal

from ..contests import roster
from ..leagues.models import League
from .boards import TournamentBoard
from .models import Round, Tournament, weekly_name

# Every deal costs the worker a search.
MOST_UNFINISHED = 5


@transaction.atomic
def schedule(
    organiser: User,
    name: str,
    level: str,
    deals: int,
    starts_at: datetime,
    ends_at: datetime,
    league: League | None = None,
) -> Tournament:
    """The values have passed `TournamentForm`, and a league is `owning.owned` by the organiser.

    Its deals are claimed now, so no tournament can begin without them.
    """
    lock_player(organiser.pk)
    if organiser.organised.filter(ends_at__gt=timezone.now()).count() >= MOST_UNFINISHED:
        message = ngettext(
            "You have {count} tournament waiting or under way, the most at once. "
            "Cancel one, or wait until one ends.",
            "You have {count} tournaments waiting or under way, the most at once. "
            "Cancel one, or wait until one ends.",
            MOST_UNFINISHED,
        )
        raise Refusal("too_many", message.format(count=MOST_UNFINISHED), 409)
    claimed = contests.claim(Tournament.rules, level, deals, starts_at, ends_at)
    tournament = Tournament(
        name=name, starts_at=starts_at, ends_at=ends_at, organiser=organiser, league=league
    )
    _store(tournament, claimed)
    tournament.enrol(organiser.pk)
    return tournament


def open_weekly(week: weeks.Week) -> None:
    """Once the week has all its deals. However often it is asked, a week gets one."""
    deals = list(week.deals())
    if len(deals) < len(weeks.GRADES) or Tournament.objects.filter(week=week.monday).exists():
        return
    with in_english():
        name = weekly_name(week.monday)
    weekly = Tournament(
        name=name, starts_at=week.opens_at, ends_at=week.closes_at, week=week.monday
    )
    # Another worker may have opened it since.
    with suppress(IntegrityError), transaction.atomic():
        _store(weekly, deals)


def require_owner(tournament: Tournament, player: User) -> None:
    if tournament.owner_id != player.pk:
        raise Forbidden("not_owner", _("Only the tournament's organiser can do that."))


def cancel(tournament: Tournament, player: User) -> None:
    require_owner(tournament, player)
    with roster.changing(tournament) as locked:
        if not TournamentBoard(locked).may_be_cancelled():
            raise Refusal("begun", _("It is too late to call this tournament off."), 409)
        locked.delete()


def _store(tournament: Tournament, deals: Sequence[Deal]) -> None:
    tournament.level = deals[0].level
    tournament.save(force_insert=True)
    Round.objects.bulk_create(
        Round(tournament=tournament, number=number, deal=deal)
        for number, deal in enumerate(deals, start=1)
    )
