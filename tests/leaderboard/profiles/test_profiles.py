import re
from datetime import timedelta

import pytest
import time_machine

from game import modes, play
from game.deals import calendar
from game.models import Review
from game.service.viewer import Viewer
from leaderboard.models import Follow
from leaderboard.profiles import people
from leaderboard.profiles.record import Rate, counted_games, win_rates
from leaderboard.profiles.score_chart import chart_of
from leaderboard.profiles.streaks import Streak, streaks_of
from tests.support.clients import signed_in
from tests.support.factories import make_deal, make_house_game, make_user, play_moves, start
from tests.support.results import daily_of, days_ago, noon_of, result, result_on
from tests.support.tournaments import make_tournament, make_weekly, score


@pytest.mark.parametrize(
    ("history", "played", "won"),
    [
        (".", (0, 0), (0, 0)),
        ("WW.", (2, 2), (2, 2)),
        ("WWL", (3, 3), (0, 2)),
        ("WW..", (0, 2), (0, 2)),
        ("LLL.LW", (2, 3), (1, 1)),
        # A dash is a date without a daily.
        ("WW--W", (3, 3), (3, 3)),
        ("WW---", (2, 2), (2, 2)),
        ("W-WL-W", (4, 4), (1, 2)),
        ("WW-.W", (1, 2), (1, 2)),
        ("WW.-W", (1, 2), (1, 2)),
    ],
)
def test_streaks_follow_the_days_up_to_today(ann, history, played, won):
    for back, outcome in enumerate(reversed(history)):
        if outcome == ".":
            daily_of(days_ago(back))
        elif outcome != "-":
            result_on(days_ago(back), ann, cards=48 if outcome == "W" else 0)

    streaks = streaks_of(ann.pk)

    assert (streaks.played, streaks.won) == (Streak(*played), Streak(*won))


@pytest.mark.parametrize(("another_played", "streak"), [(False, 2), (True, 1)])
def test_an_outage_that_outlasts_the_minted_dailies_breaks_no_streak(
    ann, bob, settings, another_played, streak
):
    settings.DAILIES_AHEAD = 3
    for back in (6, 0):
        result_on(days_ago(back), ann, cards=0)
    for back in (5, 4, 3):
        daily_of(days_ago(back))
    if another_played:
        result_on(days_ago(4), bob, cards=0)

    assert streaks_of(ann.pk).played == Streak(streak, streak)


def test_a_game_finished_after_midnight_belongs_to_its_deals_day(ann):
    result_on(days_ago(2), ann, cards=48)
    yesterdays = daily_of(days_ago(1))
    with noon_of(days_ago(1)):
        game = start(ann, yesterdays)

    with time_machine.travel(calendar.opening_of(days_ago(0)) + timedelta(hours=1)):
        assert streaks_of(ann.pk).won == Streak(1, 1)
        result(ann, daily_of(days_ago(0)), cards=48)
        play_moves(game, game.deal.solution)
        assert streaks_of(ann.pk).won == Streak(3, 3)


def test_an_abandoned_daily_is_played_and_lost(ann):
    result_on(days_ago(4), ann, cards=48)
    with noon_of(days_ago(3)):
        start(ann, daily_of(days_ago(0)))
    daily_of(days_ago(1))

    streaks = streaks_of(ann.pk)

    assert (streaks.played, streaks.won) == (Streak(0, 2), Streak(0, 1))


def test_the_archive_mends_no_streak(ann):
    for back in (3, 1):
        result_on(days_ago(back), ann, cards=0)
    play_moves(play.start(Viewer(ann.pk), daily_of(days_ago(2)), modes.ARCHIVE), ["resign"])

    assert streaks_of(ann.pk).played == Streak(1, 1)


def test_the_home_page_and_the_end_screen_show_the_streak(ann, daily):
    result_on(days_ago(1), ann, cards=0)
    client = signed_in(ann)
    assert "1-day streak" in client.get("/").text

    game = result(ann, daily, cards=0)
    assert "2-day streak" in client.get(f"/games/{game.pk}/result/").text


def test_win_rates_count_first_attempts_by_level(ann, daily):
    lost = make_deal(level="peek", grade=5)
    result(ann, lost, cards=0)
    result(ann, lost, cards=48)
    result(ann, make_deal(level="peek", grade=5), cards=48)
    result(ann, daily, cards=0)
    start(ann, make_deal())

    rates = win_rates(counted_games(ann))

    assert list(rates.by_series.items()) == [("Daily", Rate(0, 1)), ("Peek", Rate(1, 2))]
    assert (rates.overall.percent, Rate(999, 1000).percent) == (33, 99)


def test_a_profile_says_each_win_rate_once(ann, client):
    def rates():
        return re.findall(r"(\d+)%", client.get(f"/players/{ann.pk}/").text)

    for cards in (48, 0):
        result(ann, make_deal(), cards)
    assert rates() == ["50"]
    result(ann, make_deal(level="peek"), cards=48)
    assert rates() == ["67", "50", "100"]


@pytest.mark.usefixtures("requested_tasks")
@pytest.mark.parametrize("viewer", ["guest", "owner"])
def test_one_set_of_games_is_behind_every_figure(ann, client, viewer):
    counted = [result(ann, make_deal(), cards=0), score(ann, make_weekly(), cards=48)]
    private, struck = score(ann, make_tournament(ann)), result(ann, make_deal(), cards=48)
    play.take_off(struck)
    retry = result(ann, counted[0].deal, cards=48)
    Review.objects.all().delete()
    for game in (private, struck, retry):
        findings = {"accuracy": 9, "themes": {"kings": 0.5}}
        Review.objects.create(game=game, findings=findings, advisor_version="1-0")

    page = (signed_in(ann) if viewer == "owner" else client).get(f"/players/{ann.pk}/")

    shown = page.context
    assert shown["rates"].overall == Rate(1, 2)
    assert [stem.game for stem in shown["chart"].stems] == counted
    assert shown["trend"] is None
    assert shown["habits"] == []
    assert (str(private.deal) in page.text) == (viewer == "owner")


def test_a_profile_links_to_the_replays_that_the_viewer_may_see(ann, bob, daily):
    closed, still_open = result_on(days_ago(3), ann, cards=1), result(ann, daily, cards=1)
    client = signed_in(bob)

    page = client.get(f"/players/{ann.pk}/").text
    assert f"/games/{closed.pk}/replay/" in page
    assert still_open.pk not in page
    assert page.count("<circle") == 2

    result(bob, daily, cards=0)
    assert f"/games/{still_open.pk}/replay/" in client.get(f"/players/{ann.pk}/").text


def test_the_chart_draws_each_game_on_its_side_of_par(ann):
    result(ann, make_deal(par=700), cards=48)
    result(ann, make_deal(par=0), cards=0)
    result(ann, make_deal(par=800), cards=0)

    chart = chart_of(counted_games(ann))

    above, level, below = chart.stems
    assert above.x < level.x < below.x
    assert above.y < level.y == chart.par_y < below.y
    assert chart.at_par_or_better == 2


def test_older_games_are_on_further_pages(client, ann):
    games = [result(ann, make_deal(), cards=0) for _ in range(11)]

    assert games[0].pk not in client.get(f"/players/{ann.pk}/").text
    assert games[0].pk in client.get(f"/players/{ann.pk}/?page=2").text


def test_a_bots_profile_says_nothing_of_future_dailies(client, daily):
    bot = make_house_game(daily).player
    future = make_house_game(daily_of(days_ago(-1)))

    page = client.get(f"/players/{bot.pk}/").text

    assert str(daily) in page
    assert str(future.deal) not in page
    assert future.deal.get_absolute_url() not in page
    assert win_rates(counted_games(bot)).overall == Rate(1, 1)


def test_a_banned_player_has_no_profile(client, ann, daily):
    result(ann, daily, cards=1)
    ann.is_active = False
    ann.save()

    assert client.get(f"/players/{ann.pk}/").status_code == 404
    assert f"/players/{ann.pk}/" not in client.get("/daily/today/").text
    assert people.search(Viewer(), "ann") == []


def test_my_profile_is_behind_a_fixed_address(client, ann):
    assert client.get("/players/me/").url == "/accounts/login/?next=/players/me/"
    assert signed_in(ann).get("/players/me/").url == f"/players/{ann.pk}/"


def test_following_can_be_repeated_and_undone_and_outlives_a_rename(ann, bob):
    client = signed_in(ann)
    for _ in range(2):
        assert client.post(f"/players/{bob.pk}/follow/", {"next": "/together/"}).url == "/together/"
    bob.username = "robert"
    bob.save()
    assert '<bdi translate="no">robert</bdi>' in client.get("/together/").text

    answer = client.post(f"/players/{bob.pk}/unfollow/", {"next": "//elsewhere.invalid/"})
    assert answer.url == f"/players/{bob.pk}/"
    assert not Follow.objects.exists()


def test_following_oneself_a_bot_or_too_many_is_refused(ann, bob, daily, monkeypatch):
    monkeypatch.setattr(people, "MAX_FOLLOWED", 1)
    client = signed_in(ann)
    for player in (ann, make_house_game(daily).player):
        assert client.post(f"/players/{player.pk}/follow/").status_code == 400
    people.follow(ann, bob)

    assert "Unfollow one first" in client.post(f"/players/{make_user('cy').pk}/follow/").text
    assert Follow.objects.count() == 1


def test_search_ignores_case_in_any_script_and_takes_wildcards_literally(db):
    long, short = make_user("Жук 22"), make_user("Жук")

    assert people.search(Viewer(), "жУ") == [short, long]
    assert people.search(Viewer(), "%") == []
