"""The moderators' usage page, and the counts behind it."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from bs4 import BeautifulSoup
from celery import current_app
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import changes
from accounts.models import User
from config.celery import START_UP_JOBS
from game import guests, play
from game.models import Game
from game.service import queues
from game.service.viewer import Viewer
from leaderboard import tasks
from leaderboard.usage import counting, snapshots
from leaderboard.usage.models import Snapshot
from tests.support.factories import make_daily, make_deal, make_house_game, make_user, play_moves

NOW = datetime(2026, 3, 28, 12, tzinfo=UTC)
PAGE = "/admin/usage/"


def at(day, hour=9, minute=0):
    """In March, whose first 28 days are the ones that the page shows."""
    return datetime(2026, 3, 1, hour, minute, tzinfo=UTC) + timedelta(days=day - 1)


@pytest.fixture(autouse=True)
def set_clock(db, monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_to(NOW)
    return set_to


@pytest.fixture
def store():
    """`store(user or guest's key, start, status)`: a game, by default with the coach."""
    level = make_deal()

    def store_one(owner, started_at, status="won", placed=5, **fields):
        owned = {"guest": owner} if isinstance(owner, str) else {"player": owner}
        usual = {"deal": level, "mode": "coached", "deadline": started_at + timedelta(days=7)}
        return Game.objects.create(
            started_at=started_at,
            ended_at=None if status == "playing" else started_at,
            status=status,
            log=[["sa", 1]] * placed,
            **owned | usual | fields,
        )

    return store_one


@pytest.fixture
def moderator(client):
    client.force_login(account("moderator", -99, is_staff=True))
    return client


@pytest.fixture
def large(monkeypatch, store):
    monkeypatch.setattr(snapshots, "MOST_GAMES_COUNTED_LIVE", 1)
    store("one", at(2))
    store("two", at(3), "resigned")


def account(name, day=-50, **fields):
    return make_user(name, date_joined=at(day), **fields)


def attempt(deal):
    return {"deal": deal, "mode": "daily", "ranked": True, "deadline": deal.public_at}


def by_day(figure):
    days = counting.count().days
    return {day.date.day: getattr(day, figure) for day in days if getattr(day, figure)}


def charts(client):
    """The text of each, by its title."""
    sections = BeautifulSoup(client.get(PAGE).content, "html.parser").select(".usage section")
    return {each.h3.text: " ".join(each.get_text(" ").split()) for each in sections}


def test_only_moderators_see_it(client, ann):
    assert client.get(PAGE).status_code == 302
    client.force_login(ann)
    response = client.get(PAGE)
    assert response.status_code == 302
    assert response.url.startswith("/admin/login/")


def test_a_new_site_shows_no_rate(moderator):
    shown = charts(moderator)
    assert len(shown) == 10
    assert "0 people in all" in shown["Players by day"]
    assert "Too early to tell Of each" in shown["Back after a day"]
    for title in ("The first game", "Where newcomers stop", "Wins by grade"):
        assert "Nobody yet" in shown[title]
        assert "%" not in shown[title]


def test_no_day_shown_has_lost_its_guests():
    assert counting.DAYS <= settings.GUEST_GAMES_KEPT_DAYS


def test_a_person_counts_once_on_each_utc_day(store):
    ann = account("ann")
    for moment in (at(0, 23, 59), at(1, 0), at(1, 23, 59), at(28)):
        store(ann, moment)
    store("guest", at(1))
    store("another", at(1))
    store("long gone", at(0))
    assert (by_day("accounts"), by_day("guests")) == ({1: 1, 28: 1}, {1: 2})
    assert by_day("newcomers") == {1: 2}
    assert counting.count().players == 3


def test_bots_are_in_no_figure(store):
    daily = make_daily(at(5).date())
    before = counting.count()
    make_house_game(daily)
    bot = User.objects.create(username="a program", bot_account=True, password="!")
    User.objects.update(date_joined=at(5))
    store(bot, at(5), **attempt(daily) | {"ranked": False, "bot_ranked": True})
    store(bot, at(6))
    assert counting.count() == before


def test_sign_ups_and_deleted_accounts(store):
    account("early", 0)
    account("idle", 3)
    store(account("keen", 3), at(3))
    store(leaver := account("leaver", 4), at(4))
    assert by_day("sign_ups") == {3: 2, 4: 1}
    assert counting.count().sign_ups_without_game == 1
    changes.delete(leaver)
    assert (by_day("sign_ups"), by_day("players")) == ({3: 2}, {3: 1})


def test_a_guest_who_signs_up_is_one_newcomer_from_their_first_game(store):
    store("guest", at(2))
    ann = account("ann", 3)
    guests.adopt(Viewer(guest="guest"), Viewer(ann.pk))
    store(ann, at(3), "lost")
    assert by_day("newcomers") == by_day("back_after_day") == {2: 1}
    assert counting.count().endings == {"won": 1}


def test_returns(store):
    for guest, days in {"a": (1, 2, 8), "b": (1, 2, 2), "c": (1, 3, 7, 9), "d": (2, 9)}.items():
        for day in days:
            store(guest, at(day))
    store("through midnight", at(1, 23, 50))
    store("through midnight", at(2, 0, 10))
    assert by_day("newcomers") == {1: 4, 2: 1}
    assert by_day("back_after_day") == {1: 2}
    assert by_day("back_after_week") == {1: 1, 2: 1}


def test_a_day_counts_towards_returns_once_its_day_of_return_is_over(store, moderator):
    for day in (20, 21, 26, 27, 28):
        store(f"from {day}", at(day))
    store("from 20", at(27))
    store("from 21", at(28))
    store("from 26", at(27))
    store("from 27", at(28))
    shown = charts(moderator)
    assert "1 of 3 came back" in shown["Back after a day"]
    rows = "27 Mar 1 too early Thu 26 Mar 1 1 of 1 Wed 25 Mar 0 no players"
    assert rows in shown["Back after a day"]
    assert "1 of 1 came back" in shown["Back after a week"]
    assert "21 Mar 1 too early" in shown["Back after a week"]


def test_how_first_games_end(store, moderator):
    store("winner", at(2))
    store("uncoached", at(2), mode="practice")
    store("second time lucky", at(3))
    store("second time lucky", at(2), "lost")
    store("resigner", at(2), "resigned", placed=3)
    store("expired", at(2), "expired", placed=0)
    store("overdue", at(2), "playing", placed=48)
    store("walked away", at(28, 11), "playing", placed=4)
    store("at the table", at(28, 11, 1), "playing")
    usage = counting.count()
    assert usage.endings == {"won": 2, "lost": 1, "resigned": 1, "left": 3}
    assert usage.still_playing == 1
    shown = charts(moderator)
    assert "2 of 7 won it" in shown["The first game"]
    assert "with the coach 1 of 6 Won without the coach 1 of 1" in shown["The first game"]
    leavers = shown["How far the leavers got"]
    assert "2 of 4 placed three cards or fewer" in leavers
    assert re.findall(r"cards? (\d) of 4", leavers) == list("11100001")


def test_only_stock_cards_count_as_placed():
    deal = make_deal()
    moves = deal.solution[:40]
    game = play_moves(play.start_level(Viewer(guest="guest"), deal), [*moves, "resign"])
    Game.objects.update(started_at=at(5))
    assert game.position.placed < len(moves)
    assert counting.count().left_after[game.position.placed] == 1


def test_each_newcomer_stops_at_the_first_step_not_taken(store, moderator):
    daily = make_daily(at(5).date())
    store("looked", at(2), "expired", placed=0)
    store(account("looked at the daily"), at(5), "expired", placed=0, **attempt(daily))
    store(account("invited"), at(2), "resigned")
    store("lost", at(2), "lost")
    for guest in "abcd":
        store(guest, at(2), "resigned")
        store(guest, at(3))
    store(account("no daily"), at(2))
    store(account("straight to the daily"), at(5), "lost", **attempt(daily))
    usage = counting.count()
    assert usage.stops == {"moved": 2, "finished": 1, "won": 1, "signed_up": 4, "daily": 1}
    steps = {"began": 10, "moved": 8, "finished": 7, "won": 5, "signed_up": 4, "daily": 1}
    assert usage.steps == steps
    assert "40% won, but did not sign up (4 of 10)" in charts(moderator)["Where newcomers stop"]


def test_dailies_count_ranked_attempts_that_have_ended(store, moderator):
    past, today = make_daily(at(5).date(), grade=4), make_daily(at(28).date(), grade=2)
    make_daily(at(6).date(), grade=4)
    make_house_game(make_daily(at(29).date(), grade=5))
    for status in ("won", "lost", "expired", "playing"):
        store(player := account(status), at(5), status, **attempt(past))
        if status in ("won", "playing"):
            store(player, at(28), status, **attempt(today))
    store(account("cheat"), at(5), **attempt(past) | {"ranked": False, "struck_at": NOW})
    store("late", at(9), deal=past, mode="archive")
    shown = charts(moderator)
    assert shown["Wins on each daily"].endswith(
        "Won Sat 28 Mar, so far Easy 1 of 1 Fri 6 Mar Hard no players Thu 5 Mar Hard 1 of 4"
    )
    assert "· Easy 1 of 1 3 · Medium no players 4 · Hard 1 of 4" in shown["Wins by grade"]
    assert "1 of 4 won at grade 4 · Hard" in shown["Wins by grade"]


def test_the_page_names_nobody_and_has_no_inline_style(store, moderator):
    game = store(account("annabel", 2), at(2))
    store("key-of-a-guest", at(2))
    html = moderator.get(PAGE).text
    for secret in ("annabel", "key-of-a-guest", game.pk, game.deal.cards, "style="):
        assert secret not in html


def test_queries_do_not_grow(store, moderator):
    def queries_after(days):
        for day in days:
            store(f"guest {day}", at(day), "resigned")
            store(account(f"player {day}", day), at(day), **attempt(make_daily(at(day).date())))
        with CaptureQueriesContext(connection) as queries:
            moderator.get(PAGE)
        return len(queries)

    moderator.get(PAGE)
    assert queries_after([1]) == queries_after(range(2, 8))


def test_a_small_site_stores_nothing(store, moderator, requested_tasks):
    store("guest", at(2))
    tasks.count_usage()
    moderator.get(PAGE)
    assert not Snapshot.objects.exists()
    assert requested_tasks == []


def test_a_worker_counts_a_large_site(large, moderator, requested_tasks):
    assert "Reload in a minute" in moderator.get(PAGE).text
    assert requested_tasks == [(queues.COUNT_USAGE,)]
    assert queues.COUNT_USAGE in START_UP_JOBS
    current_app.tasks[queues.COUNT_USAGE]()
    assert snapshots.latest() == counting.count()
    with CaptureQueriesContext(connection) as queries:
        assert "1 of 2 won it" in charts(moderator)["The first game"]
    assert sum("game_game" in query["sql"] for query in queries) == 1


def test_a_stale_count_is_shown_as_of_its_time_until_the_next(
    large, store, moderator, requested_tasks, set_clock
):
    store("yesterday", at(27))
    tasks.count_usage()
    store("later", at(28))
    tasks.count_usage()
    assert snapshots.latest().players == 3
    assert requested_tasks == []

    set_clock(at(30))
    assert "count again" in moderator.get(PAGE).text
    assert "27 Mar 1 too early" in charts(moderator)["Back after a day"]
    assert requested_tasks == [(queues.COUNT_USAGE,)]
    tasks.count_usage()
    assert "count again" not in moderator.get(PAGE).text
    assert Snapshot.objects.count() == 1


def test_another_releases_count_is_made_again(large, requested_tasks):
    Snapshot.objects.create(pk=1, figures={"something": "else"})
    assert snapshots.latest() is None
    tasks.count_usage()
    assert snapshots.latest().players == 2
