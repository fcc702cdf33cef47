"""Storing the deals that are missing.

A deal's number is read before what is missing is counted, and is unique. So of two workers that
mint at once, one fails to store its deal and stops, and nothing is minted twice.
"""

import logging
import operator
from collections import Counter
from collections.abc import Callable, Collection
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, Max
from django.utils import timezone

from game import deal_kinds, play
from game.contest_kinds import ContestKind
from game.deal_kinds import DealKind
from game.deals import calendar, catalog, forgiving, weeks
from game.deals.forgiving_stocks import STOCKS
from game.engine import FIRST_LEVELS, Level
from game.models import GRADES, Daily, Deal, Game
from game.play import contests

from .fair_deals import deal_until_fair, fields_if_fair
from .fair_play.measures.known_lines import known_lines
from .house_accounts import account_of
from .players import HOUSE_PLAYERS

GRADE_BY_WEEKDAY = (1, 2, 2, 3, 4, 4, 5)

# `ask(function, *arguments)` runs a search, here or in another process.
Ask = Callable[..., Any]

logger = logging.getLogger(__name__)


def fair_deal(
    kind: DealKind, level: Level, number: int, grades: Collection[int], ask: Ask = operator.call
) -> Deal:
    """Unsaved."""
    return Deal(kind=kind.name, level=level, number=number, **ask(deal_until_fair, level, grades))


def missing_days() -> list[date]:
    today = calendar.today()
    minted = set(Daily.objects.filter(date__gte=today).values_list("date", flat=True))
    days = (today + timedelta(days=ahead) for ahead in range(settings.DAILIES_AHEAD + 1))
    return [day for day in days if day not in minted]


def mint_next_daily(ask: Ask = operator.call) -> bool:
    """Mint the earliest missing daily, with the house's games. False if this call stored none."""
    number = next_number(deal_kinds.DAILY, Level.CLASSIC)
    if not (days := missing_days()):
        return False
    day = days[0]
    grades = [GRADE_BY_WEEKDAY[day.weekday()]]
    deal = fair_deal(deal_kinds.DAILY, Level.CLASSIC, number, grades, ask)
    deal.opens_at, deal.public_at = calendar.opening_of(day), calendar.closing_of(day)
    return _store(deal, Daily(date=day, deal=deal), ask)


def mint_weekly_deal(week: weeks.Week) -> bool:
    """Mint the week's next deal, with the house's games. False if this call stored none."""
    number = next_number(deal_kinds.WEEKLY, week.level)
    if not (missing := weeks.GRADES[week.deals().count() :]):
        return False
    deal = fair_deal(deal_kinds.WEEKLY, week.level, number, missing[:1])
    deal.opens_at, deal.public_at = week.opens_at, week.closes_at
    return _store(deal)


def _store(deal: Deal, daily: Daily | None = None, ask: Ask = operator.call) -> bool:
    """With the house's games, if it is rated. False if another worker came first."""
    level, bots = Level(deal.level), HOUSE_PLAYERS if deal.rules.rated else ()
    games = [(account_of(bot), ask(bot.play, deal.cards, level)) for bot in bots]
    if not deal.rules.raced:
        played = {str(account.house_key): ended.moves for account, ended in games}
        deal.lines = ask(known_lines, deal.cards, level, deal.solution, played)
    try:
        with transaction.atomic():
            deal.save()
            if daily:
                daily.save()
            for account, ended in games:
                play.record_house_game(account, deal, ended)
    except IntegrityError:
        logger.info("Another worker minted %s", deal)
        return False
    return True


def level_shortfall(level: Level) -> Counter[int]:
    """How many deals each grade lacks to stay ahead of whoever has played most of them."""
    deals = catalog.level_deals(level)
    shortfall: Counter[int] = Counter()
    for grade in GRADES:
        graded = deals.filter(grade=grade)
        players = Game.objects.filter(deal__in=graded).values("player", "guest")
        played = players.annotate(deals=Count("deal", distinct=True))
        most = played.aggregate(most=Max("deals", default=0))["most"]
        shortfall[grade] = most + settings.LEVEL_DEALS_AHEAD - graded.count()
    return +shortfall


def mint_level_deals(level: Level, at_most: int, ask: Ask = operator.call) -> bool:
    """Top the level up by a batch. True if it is for this caller to come back for more."""
    first = next_number(deal_kinds.LEVEL, level)
    return _mint_level_deals(level, first, level_shortfall(level), at_most, ask)


def mint_wanted_deal(level: Level, grade: int | None) -> None:
    """For a player who asked for a game and has met every deal, some of them only by looking."""
    first = next_number(deal_kinds.LEVEL, level)
    _mint_level_deals(level, first, Counter([grade] if grade else GRADES), 1)


def _mint_level_deals(
    level: Level, first: int, shortfall: Counter[int], at_most: int, ask: Ask = operator.call
) -> bool:
    room = catalog.room_to_grow(level)
    for number in range(first, first + min(at_most, room, shortfall.total())):
        # A grade with no deal to spare comes first. Left to chance, a rare one would come last.
        dry = [grade for grade in shortfall if shortfall[grade] >= settings.LEVEL_DEALS_AHEAD]
        deal = fair_deal(deal_kinds.LEVEL, level, number, dry or +shortfall, ask)
        deal.opens_at = deal.public_at = timezone.now()
        if not _store(deal, ask=ask):
            return False
        shortfall[deal.grade] -= 1
    return shortfall.total() > 0 and room > at_most


def mint_forgiving_deal(ask: Ask = operator.call) -> bool:
    """Add a newcomers' stock to its level's pool, full or not. False if this call stored none."""
    kind, level = deal_kinds.LEVEL, forgiving.LEVEL
    number = next_number(kind, level)
    stored = set(forgiving.deals().values_list("cards", flat=True))
    for cards in STOCKS:
        if cards not in stored and (fields := ask(fields_if_fair, cards, level, [forgiving.GRADE])):
            deal = Deal(kind=kind.name, level=level, number=number, **fields)
            deal.opens_at = deal.public_at = timezone.now()
            return _store(deal, ask=ask)
    return False


def mint_contest_deal(kind: ContestKind, level: Level, at_least: int = 0) -> bool:
    """Add to the kind's pool. False if this call stored none.

    `at_least` is for a contest that waits for more deals than the pool usually holds.
    """
    number = next_number(kind.deal, level)
    if contests.pool(kind, level).count() >= max(at_least, settings.LEVEL_DEALS_AHEAD):
        return False
    return _store(fair_deal(kind.deal, level, number, GRADES))


def mint_essentials(report: Callable[[str], None], ask: Ask = operator.call) -> None:
    """Only what a first visitor needs; the worker mints the rest."""
    if calendar.today() in missing_days():
        report("Dealing today's daily (the first time, this compiles the advisor) ...")
        mint_next_daily(ask)
    if not forgiving.deals().exists():
        report("Dealing a newcomer's first deal ...")
        mint_forgiving_deal(ask)
    for level in FIRST_LEVELS:
        if not catalog.level_deals(level).exists():
            report(f"Dealing the first {level.title()} deal ...")
            mint_level_deals(level, 1, ask)


def next_number(kind: DealKind, level: Level) -> int:
    deals = Deal.objects.of_kind(kind, level=level)
    return int(deals.aggregate(last=Max("number", default=0))["last"]) + 1
