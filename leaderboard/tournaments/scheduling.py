"""Making and cancelling tournaments. Locks go in one order: player, league, tournament."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from game.deals import weeks
from game.models import Deal
from game.play import contests
from game.service import queues
from game.service.refusals import Forbidden, Refusal, TryAgain

from ..leagues.models import League
from ..locks import lock_player
from .entering import hold
from .models import Entrant, Round, Tournament
from .standings import Standings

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
        message = f"You have {MOST_UNFINISHED} tournaments waiting or under way, the most at once."
        raise Refusal("too_many", f"{message} Cancel one, or wait until one ends.", 409)
    if not (claimed := contests.claim(Deal.Kind.TOURNAMENT, level, deals, starts_at, ends_at)):
        queues.request(queues.MINT_TOURNAMENT_DEALS, level, str(deals))
        raise TryAgain("no_deals", "Fresh deals are being prepared. Try again in a minute.", 30)
    tournament = Tournament(
        name=name, starts_at=starts_at, ends_at=ends_at, organiser=organiser, league=league
    )
    _store(tournament, claimed)
    Entrant.objects.create(tournament=tournament, player=organiser)
    transaction.on_commit(lambda: queues.request(queues.MINT_TOURNAMENT_DEALS))
    return tournament


def open_weekly(week: weeks.Week) -> None:
    """Once the week has all its deals. However often it is asked, a week gets one."""
    deals = list(week.deals())
    if len(deals) < len(weeks.GRADES) or Tournament.objects.filter(week=week.monday).exists():
        return
    name = f"Week {week.monday.isocalendar().week} tournament"
    weekly = Tournament(
        name=name, starts_at=week.opens_at, ends_at=week.closes_at, week=week.monday
    )
    # Another worker may have opened it since.
    with suppress(IntegrityError), transaction.atomic():
        _store(weekly, deals)


def require_owner(tournament: Tournament, player: User) -> None:
    if tournament.owner_id != player.pk:
        raise Forbidden("not_owner", "Only the tournament's organiser can do that.")


@transaction.atomic
def cancel(tournament: Tournament, player: User) -> None:
    require_owner(tournament, player)
    hold(tournament)
    if not Standings(tournament).may_be_cancelled():
        raise Refusal("begun", "It is too late to call this tournament off.", 409)
    tournament.delete()


def _store(tournament: Tournament, deals: Sequence[Deal]) -> None:
    tournament.level = deals[0].level
    tournament.save(force_insert=True)
    Round.objects.bulk_create(
        Round(tournament=tournament, number=number, deal=deal)
        for number, deal in enumerate(deals, start=1)
    )
