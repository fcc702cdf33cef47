"""A database in which a worker finds nothing to mint, made without the solver."""

from datetime import timedelta

from django.core.management import call_command

from game.deals import calendar, weeks
from game.engine import Level
from game.models import GRADES

from .factories import deal_from_the_start, make_daily, make_deal, make_forgiving_deals
from .processes import DAILIES_AHEAD, DEALS_AHEAD


def migrate_and_seed():
    call_command("migrate", verbosity=0)
    # Far from the deals that a test adds, since no two may have the same cards.
    deal_from_the_start(seed=10_000)
    for ahead in range(DAILIES_AHEAD + 1):
        make_daily(calendar.today() + timedelta(days=ahead))
    for level in Level:
        # One more of each than is wanted, since a test plays one.
        for grade in [*GRADES] * (DEALS_AHEAD + 1):
            make_deal(level=level, grade=grade)
        for kind in ["race", "tournament"] * DEALS_AHEAD:
            make_deal(kind, level, opens_at=None, public_at=None)
    make_forgiving_deals()
    for week in weeks.Week.ahead():
        for _ in weeks.GRADES:
            make_deal("weekly", week.level, opens_at=week.opens_at, public_at=week.closes_at)
