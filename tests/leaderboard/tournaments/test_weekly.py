from dataclasses import replace
from datetime import date, timedelta

import pytest
import time_machine

from game.deals import catalog, weeks
from game.deals.weeks import Week
from game.engine import Level
from game.service import queues
from leaderboard import tasks
from leaderboard.tournaments.models import Tournament
from tests.support.clients import signed_in
from tests.support.factories import make_deal
from tests.support.tournaments import close, deal_of, make_tournament, make_weekly, score

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

WEEKLY = "/tournaments/weekly/"


@pytest.mark.parametrize("monday", [date(2026, 12, 21), date(2026, 12, 28)])
def test_the_weeks_alternate_their_levels_even_from_week_53_to_week_1(monday):
    levels = {Week(each).level for each in (monday, monday + weeks.WEEK)}
    assert levels == {Level.CLASSIC, Level.EXPERT}


def test_a_week_opens_once_and_only_with_all_its_deals(client, requested_tasks):
    week = Week.current()
    for _ in weeks.GRADES:
        tasks.open_weekly()
        assert client.get(WEEKLY).status_code == 503
        make_deal("weekly", week.level, opens_at=week.opens_at, public_at=week.closes_at)
    assert requested_tasks == [(queues.MINT_WEEKLY_DEALS,)]
    tasks.open_weekly()
    tasks.open_weekly()
    assert client.get(WEEKLY).url == Tournament.objects.get().get_absolute_url()


def test_next_weeks_is_hidden_until_monday_and_then_needs_no_worker(client):
    this, coming = map(make_weekly, Week.ahead())
    bots_game = deal_of(coming).games.get()
    address = coming.get_absolute_url()
    assert address not in client.get("/tournaments/").text
    assert client.get(f"{address}sync/").json()["house"] == []
    assert client.get(f"{address}players/{bots_game.player_id}/").status_code == 404

    with time_machine.travel(coming.starts_at + timedelta(seconds=1)):
        assert client.get(WEEKLY).url == address
        assert this.get_absolute_url() in client.get("/tournaments/").text


def test_the_house_is_listed_apart_with_its_total(client, ann):
    weekly = make_weekly()
    score(ann, weekly, cards=1)
    board = client.get(f"{weekly.get_absolute_url()}sync/").json()
    [bot] = board["house"]
    scores = [each.deal.games.get(mode="house").score for each in weekly.rounds.all()]
    assert (bot["rank"], bot["scores"], bot["score"]) == (None, scores, sum(scores))
    assert (board["players"], board["entries"][0]["rank"]) == (1, 1)


def test_only_the_weeklys_deals_are_rated(ann):
    weekly, own = make_weekly(), make_tournament(ann)
    assert score(ann, weekly).ranked
    assert list(catalog.closed_contests()) == []
    close(weekly)
    close(own)
    assert list(catalog.closed_contests()) == [each.deal for each in weekly.rounds.all()]


def test_it_turns_nobody_away_and_is_nobodys_to_call_off(ann, bob, monkeypatch):
    monkeypatch.setattr(Tournament, "rules", replace(Tournament.rules, capacity=1))
    weekly = make_weekly()
    games = [score(player, weekly, cards=1) for player in (ann, bob)]
    assert signed_in(ann).post(f"{weekly.get_absolute_url()}cancel/").status_code == 403
    assert games[1].pk in signed_in(ann).get(f"/players/{bob.pk}/").text
