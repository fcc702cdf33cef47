"""Each task does a short piece of whatever is missing, and queues itself again for the rest."""

from celery import shared_task

from game.contest_kinds import RACE, TOURNAMENT, ContestKind
from game.deals.weeks import Week
from game.engine import Level
from game.service import queues
from game.study import field, reviews

from . import minting
from .fair_play import examining, lines
from .puzzles import supply
from .review import storing

# A few seconds of work, since reviews wait meanwhile.
LEVEL_DEALS_A_BATCH = {level: 1 if level.rules.advanced else 3 for level in Level}
LOSSES_A_BATCH = 50


@shared_task(name=queues.MINT_DAILIES)
def mint_dailies() -> None:
    if minting.mint_next_daily():
        queues.request(queues.MINT_DAILIES)


@shared_task(name=queues.MINT_LEVEL_DEALS)
def mint_level_deals(level: str = "", grade: str = "") -> None:
    """A player who waits for a deal of one level, and maybe of one grade, gets it first."""
    if level:
        minting.mint_wanted_deal(Level(level), int(grade) if grade else None)
    unfinished = [minting.mint_forgiving_deal()]
    unfinished += [minting.mint_level_deals(*batch) for batch in LEVEL_DEALS_A_BATCH.items()]
    if any(unfinished):
        queues.request(queues.MINT_LEVEL_DEALS)


@shared_task(name=RACE.minting)
def mint_race_deals(level: str = "", at_least: str = "0") -> None:
    _fill_pool(RACE, level, int(at_least))


@shared_task(name=TOURNAMENT.minting)
def mint_tournament_deals(level: str = "", at_least: str = "0") -> None:
    _fill_pool(TOURNAMENT, level, int(at_least))


def _fill_pool(kind: ContestKind, level: str, wanted: int) -> None:
    """A contest that waits for so many deals of one level gets them in one turn."""
    levels = [Level(level)] * wanted if level else list(Level)
    minted = [minting.mint_contest_deal(kind, each, wanted) for each in levels]
    if any(minted):
        queues.request(kind.minting)


@shared_task(name=queues.MINT_WEEKLY_DEALS)
def mint_weekly_deals() -> None:
    minted = any(map(minting.mint_weekly_deal, Week.ahead()))
    queues.request(queues.OPEN_WEEKLY)
    if minted:
        queues.request(queues.MINT_WEEKLY_DEALS)


@shared_task(name=queues.FIND_PUZZLES)
def find_puzzles() -> None:
    if supply.find_some():
        queues.request(queues.FIND_PUZZLES)


@shared_task(name=queues.CHECK_FAIR_PLAY)
def check_fair_play() -> None:
    if examining.examine_some() or lines.complete_some():
        queues.request(queues.CHECK_FAIR_PLAY)


@shared_task(name=reviews.REVIEW_NEXT)
def review_next() -> None:
    try:
        storing.review_next()
    finally:
        # Also after a failure: that review sits out its lease, and must not hold up the rest.
        if reviews.due().exists():
            queues.request(reviews.REVIEW_NEXT)


@shared_task(name=field.FIND_LOSSES)
def find_losses(deal_id: str) -> None:
    if storing.trace_losses(int(deal_id), LOSSES_A_BATCH):
        queues.request(field.FIND_LOSSES, deal_id)
