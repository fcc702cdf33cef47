import threading
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
import time_machine

from accounts.models import User
from game import play
from game.contest_kinds import RACE
from game.deals import calendar, catalog, forgiving, weeks
from game.deals.forgiving_stocks import STOCKS
from game.engine import Level, Position, Status
from game.models import GRADES, Daily, Deal, Encounter, Game
from game.service import queues
from game.service.refusals import TryAgain
from game.service.viewer import Viewer
from solver_tasks import fair_deals, minting, players, solver, tasks
from tests.support.deals import winnable_deal
from tests.support.factories import make_deal, start
from tests.support.threads import at_once

MONDAY = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _small_stocks(settings):
    settings.DAILIES_AHEAD = 1
    settings.LEVEL_DEALS_AHEAD = 1


@pytest.fixture(autouse=True)
def _quick_grades(monkeypatch):
    monkeypatch.setattr(players.grading, "GAMES", 10)


@pytest.fixture
def _quick_deals(monkeypatch):
    """For tests of what is stored when: deals that the solver wins, under the grade asked for."""
    seeds = count(1_000_000)  # beyond those of `make_deal`

    def deal(level, grades):
        cards, line = winnable_deal(next(seeds), level)
        return {"cards": cards, "solution": list(line), "grade": min(grades), "par": 800}

    def given(cards, level, grades):
        return {"cards": cards, "solution": [], "grade": min(grades), "par": 800}

    monkeypatch.setattr(minting, "deal_until_fair", deal)
    monkeypatch.setattr(minting, "fields_if_fair", given)


quick_deals = pytest.mark.usefixtures("_quick_deals")


def work_off(task, requested_tasks):
    """Run a task for as long as it queues itself again."""
    task()
    while requested_tasks:
        assert requested_tasks.pop() == (task.name,)
        task()


@pytest.mark.slow
@time_machine.travel(MONDAY)
def test_a_week_of_dailies_is_fair_and_climbs_to_sunday(db, settings, requested_tasks):
    settings.DAILIES_AHEAD = 6
    work_off(tasks.mint_dailies, requested_tasks)
    deals = list(Deal.objects.order_by("daily__date"))
    assert [deal.daily.date.day for deal in deals] == list(range(4, 11))
    assert [deal.number for deal in deals] == list(range(1, 8))
    assert [players.grade(deal.cards, Level.CLASSIC) for deal in deals] == [1, 2, 2, 3, 4, 4, 5]
    for deal in deals:
        assert deal.first_position().play_all(deal.solution).status is Status.WON
        bots = {game.player.house_key: game for game in Game.objects.filter(deal=deal)}
        assert bots["master"].status == Status.WON
        assert deal.par == max(bots["master"].score, bots["points"].score)
        assert deal.public_at - deal.opens_at == timedelta(hours=26)


@quick_deals
def test_four_bots_play_each_daily_unranked(db):
    minting.mint_next_daily()
    games = Game.objects.all()
    assert len({game.player.house_key for game in games}) == 4
    for game in games:
        assert not game.ranked
        assert not game.player.has_usable_password()
        assert game.status != "playing"
        assert (game.position.status, game.position.score().total) == (game.status, game.score)


@pytest.mark.slow
@time_machine.travel(MONDAY + timedelta(days=3))
@quick_deals
def test_this_week_and_the_next_get_their_deals_with_the_houses_games(
    db, requested_tasks, monkeypatch
):
    monkeypatch.setattr(weeks, "GRADES", (2, 3))
    for _ in range(5):
        requested_tasks.clear()
        tasks.mint_weekly_deals()
    assert requested_tasks == [(queues.OPEN_WEEKLY,)]
    for week in weeks.Week.ahead():
        assert [(deal.level, deal.grade, deal.games.count()) for deal in week.deals()] == [
            (week.level, grade, len(players.HOUSE_PLAYERS)) for grade in (2, 3)
        ]
    assert Deal.objects.earliest("pk").opens_at == MONDAY.replace(hour=0)


def test_the_tournaments_pool_grows_for_an_organiser_who_waits(db, requested_tasks):
    for _ in range(2):
        tasks.mint_tournament_deals("peek", "2")
        assert requested_tasks == [(queues.MINT_TOURNAMENT_DEALS,)]
    unopened = Deal.objects.values_list("kind", "level", "opens_at")
    assert list(unopened) == [("tournament", "peek", None)] * 2


@quick_deals
def test_a_player_who_has_a_bots_name_keeps_it_and_minting_goes_on(db):
    player = User.objects.create(username="Points Bot")
    for _ in range(2):
        assert minting.mint_next_daily()
    assert User.objects.get(house_key="points").username == "Points Bot 2"
    assert User.objects.get(username="Points Bot", house_key=None) == player
    assert not Game.objects.filter(player=player).exists()


@quick_deals
def test_a_repeat_mints_nothing(db, requested_tasks):
    minters = (tasks.mint_dailies, tasks.mint_level_deals, tasks.mint_race_deals)
    for task in minters * 2:
        work_off(task, requested_tasks)
    kinds = Counter(Deal.objects.values_list("kind", flat=True))
    assert kinds == {"daily": 2, "level": 14 + len(STOCKS), "race": 3}
    assert Deal.objects.filter(kind="level").values("level", "grade").distinct().count() == 15


@pytest.mark.parametrize(
    "mint",
    [
        minting.mint_next_daily,
        lambda: minting.mint_level_deals(Level.PEEK, 1),
        lambda: minting.mint_contest_deal(RACE, Level.PEEK),
        lambda: minting.mint_weekly_deal(weeks.Week(MONDAY.date())),
    ],
)
@quick_deals
def test_two_workers_that_deal_at_once_store_one_deal(transactional_db, monkeypatch, mint):
    both_dealing, fair_deal = threading.Barrier(2), minting.fair_deal

    def deal_together(*arguments):
        both_dealing.wait()
        return fair_deal(*arguments)

    monkeypatch.setattr(minting, "fair_deal", deal_together)
    assert sorted(at_once(mint, mint)) == [False, True]
    assert Deal.objects.count() == 1


def test_a_line_that_the_engine_does_not_confirm_is_never_stored(db, monkeypatch):
    false_win = solver.Solution(solver.Outcome.WON, ("sa",))
    monkeypatch.setattr(solver, "solve", lambda position: false_win)
    with pytest.raises(fair_deals.UnsoundSolution):
        minting.mint_next_daily()
    assert not Deal.objects.exists()


def test_dealing_for_a_grade_that_never_comes_ends(monkeypatch):
    monkeypatch.setattr(players, "grade", lambda *deal: None)
    with pytest.raises(fair_deals.NoFairDeal):
        fair_deals.deal_until_fair(Level.CLASSIC, [5])


def test_a_deal_that_the_advisor_loses_is_not_served(monkeypatch):
    assert fair_deals.fields_if_fair(STOCKS[0], Level.CLASSIC, GRADES)
    monkeypatch.setattr(players, "play_advisor", lambda *deal: Position.start(*deal).play("resign"))
    assert not fair_deals.fields_if_fair(STOCKS[0], Level.CLASSIC, GRADES)


@quick_deals
def test_full_pools_of_old_deals_gain_the_forgiving_ones_and_keep_their_grades(db, requested_tasks):
    old = {make_deal(level=level, grade=grade): grade for level in Level for grade in GRADES}
    minting.mint_essentials(print)
    assert forgiving.deal_for(Viewer(guest="new"), Level.CLASSIC, 1).cards == STOCKS[0]
    work_off(tasks.mint_level_deals, requested_tasks)
    assert tuple(forgiving.deals().order_by("number").values_list("cards", flat=True)) == STOCKS
    others = Deal.objects.filter(kind="level").exclude(cards__in=STOCKS)
    assert {deal: deal.grade for deal in others} == old


@quick_deals
def test_a_forgiving_stock_that_is_no_longer_fair_holds_up_nothing(db, monkeypatch):
    monkeypatch.setattr(minting, "fields_if_fair", lambda *deal: None)
    minting.mint_essentials(print)
    assert catalog.level_deals(Level.CLASSIC).get().cards not in STOCKS


@quick_deals
def test_after_an_outage_minting_resumes_from_today(db):
    with time_machine.travel(MONDAY):
        minting.mint_next_daily()
    with time_machine.travel(MONDAY + timedelta(days=40)):
        minting.mint_next_daily()
        assert catalog.todays_daily().number == 2
    assert Daily.objects.count() == 2


def test_a_pool_stays_ahead_of_its_most_active_player(ann, bob):
    deals = {grade: make_deal(grade=grade) for grade in GRADES}
    assert not minting.level_shortfall(Level.CLASSIC)
    start(ann, deals[4])
    start(bob, deals[4])
    play.start_level(Viewer(guest="someone"), deals[2])
    assert minting.level_shortfall(Level.CLASSIC) == {2: 1, 4: 1}


@quick_deals
def test_every_grade_has_a_deal_before_any_has_two(db, settings):
    settings.LEVEL_DEALS_AHEAD = 3
    for _ in GRADES:
        minting.mint_level_deals(Level.EXPERT, 1)
    assert sorted(Deal.objects.values_list("grade", flat=True)) == list(GRADES)


@quick_deals
def test_a_grade_with_no_deal_is_dealt_on_asking_and_no_other_stands_in(ann, requested_tasks):
    start(ann, make_deal(grade=1))
    make_deal(grade=4)
    with pytest.raises(TryAgain, match="The first deals of this grade"):
        catalog.unmet_deal(Viewer(ann.pk), "classic", 5)
    tasks.mint_level_deals(*requested_tasks[0][1:])
    assert catalog.unmet_deal(Viewer(ann.pk), "classic", 5).grade == 5


def test_a_dry_pool_asks_for_more_and_says_so(ann, requested_tasks):
    start(ann, make_deal())
    with pytest.raises(TryAgain, match="More are being dealt"):
        catalog.unmet_deal(Viewer(ann.pk), "classic")
    assert requested_tasks == [(queues.MINT_LEVEL_DEALS, "classic", "")]


def test_looking_at_deals_grows_no_pool(client, db, requested_tasks):
    for grade in GRADES:
        client.get(f"/deals/level/classic/{make_deal(grade=grade).number}/solution/")
    assert Encounter.objects.count() == len(GRADES)
    assert not minting.level_shortfall(Level.CLASSIC)
    assert requested_tasks == []


@quick_deals
def test_someone_who_has_looked_at_every_deal_is_dealt_one_on_asking(ann, requested_tasks):
    for grade in GRADES:
        play.note_stock_shown(Viewer(ann.pk), make_deal(grade=grade))
    with pytest.raises(TryAgain, match="More are being dealt"):
        catalog.unmet_deal(Viewer(ann.pk), "classic", 2)
    minting.mint_wanted_deal(Level(requested_tasks[0][1]), int(requested_tasks[0][2]))
    assert catalog.unmet_deal(Viewer(ann.pk), "classic", 2).number == len(GRADES) + 1


@quick_deals
def test_a_full_pool_grows_at_a_bounded_rate(ann, requested_tasks, monkeypatch):
    monkeypatch.setattr(catalog, "MOST_NEW_DEALS_AN_HOUR", 2)
    for grade in GRADES:
        start(ann, make_deal(grade=grade))
    assert minting.level_shortfall(Level.CLASSIC).total() == len(GRADES)
    assert not minting.mint_level_deals(Level.CLASSIC, 3)
    for deal in catalog.level_deals("classic"):
        start(ann, deal)
    minting.mint_wanted_deal(Level.CLASSIC, None)
    assert catalog.level_deals("classic").count() == len(GRADES) + 2
    with pytest.raises(TryAgain, match="within an hour"):
        catalog.unmet_deal(Viewer(ann.pk), "classic")
    assert requested_tasks == []
    with time_machine.travel(timedelta(hours=1)):
        assert catalog.room_to_grow("classic") == 2


@quick_deals
def test_a_start_waits_only_for_todays_daily_and_a_deal_of_each_first_level(db):
    minting.mint_essentials(print)
    assert [daily.date for daily in Daily.objects.all()] == [calendar.today()]
    assert [catalog.level_deals(level).count() for level in Level] == [1, 1, 0]
    assert catalog.level_deals(Level.CLASSIC).get().cards == STOCKS[0]
    said = []
    minting.mint_essentials(said.append)
    assert said == []
