import random
from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import changes
from benchmarks.ratings import Contest, rate
from config.celery import START_UP_JOBS
from game import play
from game.engine import Level
from game.models import Game
from game.service import queues
from game.signals import result_changed
from leaderboard import tasks
from leaderboard.ratings import closing, scale, steps
from leaderboard.ratings.models import Rating, Step
from solver_tasks.players import HOUSE_PLAYERS
from tests.support.factories import finish, make_deal, make_user, play_moves, start
from tests.support.ratings import (
    HOUSE,
    add_house,
    past_daily,
    rate_all,
    rating_of,
    scored,
    stored_ratings,
)
from tests.support.results import days_ago, line_to, result_on
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("requested_tasks")


def crowd_of(size):
    return [make_user(f"player {number}") for number in range(size)]


def play_days(players, days):
    rng = random.Random(0)
    season = [
        {each: rng.randrange(0, 900, 5) for each in players if rng.random() < 0.9}
        for _ in range(days)
    ]
    for number, scores in enumerate(season):
        past_daily(days + 1 - number, scores)
    return season


def test_a_daily_is_rated_when_it_closes_and_an_abandoned_game_counts(ann, bob, daily):
    add_house(daily)
    finish(ann, daily)
    abandoned = play_moves(start(bob, daily), line_to(daily, 9))
    with time_machine.travel(daily.public_at - timedelta(seconds=1), tick=False) as clock:
        assert not closing.rate_some()
        clock.move_to(daily.public_at)
        rate_all()
        before = stored_ratings()
        play.expire_overdue(Game.objects.all())
    assert rating_of(ann) > scale.NEWCOMER.rating > rating_of(bob)
    assert Step.objects.get(player=bob).score == abandoned.score > 0
    assert stored_ratings() == before


def test_a_hint_costs_its_points_and_nothing_more(ann, bob):
    game = result_on(days_ago(2), ann, cards=48, hint=True)
    scored(bob, add_house(game.deal), game.score)
    rate_all()
    hinted = stored_ratings()
    assert rating_of(ann) == rating_of(bob) > scale.NEWCOMER.rating
    Game.objects.update(hint_count=0)
    closing.rebuild()
    assert stored_ratings() == hinted


@pytest.mark.parametrize("hints", [0, 1])
def test_an_upgrade_has_deals_rated_again_if_a_hinted_game_counted_as_nought(ann, bob, hints):
    game = scored(ann, past_daily(3, {bob: 500}), 0 if hints else 800, hint_count=hints)
    past_daily(2, {bob: 500})
    rate_all()
    Game.objects.filter(pk=game.pk).update(score=800)
    upgrade = import_module("leaderboard.ratings.migrations.0002_hinted_games_at_their_score")

    upgrade.rate_again(apps, None)

    assert Rating.objects.exists() == (not hints)
    rate_all()
    upgraded = stored_ratings()
    closing.rebuild()
    assert upgraded == stored_ratings()


@pytest.mark.parametrize("skill", [scale.NEWCOMER, scale.Skill(1900, 60), scale.Skill(700, 120)])
def test_the_expected_score_leaves_a_rating_where_it_is(skill):
    expected = scale.expected_score(skill, 1100)
    assert scale.after(skill, 1100, expected).rating == pytest.approx(skill.rating, abs=1e-6)


def test_only_attempts_on_dailies_and_weekly_deals_are_rated(ann, bob):
    scored(ann, past_daily(2, {}), 900, mode="archive", ranked=False)
    finish(ann, make_deal())
    scored(ann, make_deal("race"), 900, mode="race", ranked=False)
    scored(bob, add_house(make_deal("weekly", Level.PEEK)), 900)
    rate_all()
    assert [rating.player for rating in Rating.objects.all()] == [bob]


def test_a_score_is_worth_more_on_a_deal_where_the_field_did_badly(ann, bob):
    past_daily(3, {ann: 500}, house={"rookie": 800, "club": 820, "master": 830})
    past_daily(2, {bob: 500}, house={"rookie": 100, "club": 200, "master": 790})
    rate_all()
    assert rating_of(bob) > scale.NEWCOMER.rating > rating_of(ann)


def test_a_bot_without_an_anchor_takes_no_part(ann, bob):
    past_daily(3, {ann: 500})
    past_daily(2, {bob: 500}, house=HOUSE | {"novel": 990})
    rate_all()
    assert rating_of(ann) == rating_of(bob)
    assert Rating.objects.count() == 2


def test_every_bot_of_the_house_has_an_anchor_in_its_order():
    anchors = [scale.ANCHORS[bot.key] for bot in HOUSE_PLAYERS]
    assert anchors == sorted(set(anchors))


@pytest.mark.parametrize("scores", [(), (0, 0), (1000, 1000), (0, 1000)])
def test_a_deal_without_bots_is_rated_among_its_players(scores, db):
    players = crowd_of(len(scores))
    past_daily(2, dict(zip(players, scores, strict=True)), house={})
    rate_all()
    assert sum(rating_of(each) - scale.NEWCOMER.rating for each in players) == pytest.approx(
        0, abs=2
    )


def test_a_crowd_of_any_size_cannot_drag_the_scale_from_the_bots():
    def bar(players):
        return scale.bar_of([scale.Group(scale.Skill(1000, 60), players, 850)], HOUSE)

    assert bar(1_000_000) == pytest.approx(bar(5), abs=0.1)


def test_the_stored_ratings_are_those_that_the_benchmark_measures(db, monkeypatch):
    monkeypatch.setattr(closing, "BATCH", 3)
    season = play_days(crowd_of(8), 6)
    rate_all()
    for player, skill in rate([Contest(HOUSE, scores) for scores in season]).items():
        assert player.rating.skill == pytest.approx(skill, abs=0.1)
        assert player.rating.deviation < scale.NEWCOMER.deviation
        assert player.rating.deals == sum(player in scores for scores in season)


def test_after_an_upgrade_the_worker_rates_every_closed_daily(ann, requested_tasks):
    for back in (2, 3, 400):
        past_daily(back, {ann: 800})
    assert queues.RATE_DEALS in START_UP_JOBS
    tasks.rate_deals()
    while requested_tasks:
        assert requested_tasks.pop() == (queues.RATE_DEALS,)
        tasks.rate_deals()
    before = stored_ratings()
    tasks.rate_deals()
    assert (ann.rating.deals, stored_ratings()) == (3, before)


def test_a_batch_that_fails_leaves_nothing_and_is_done_again(db, monkeypatch):
    monkeypatch.setattr(closing, "BATCH", 3)
    play_days(crowd_of(7), 2)
    store = steps.store

    def store_and_fail(*arguments):
        store(*arguments)
        raise ConnectionError

    for _ in range(2):
        closing.rate_some()
    with monkeypatch.context() as patch, pytest.raises(ConnectionError):  # noqa: PT012
        patch.setattr(steps, "store", store_and_fail)
        closing.rate_some()
    rate_all()
    resumed = stored_ratings()
    closing.rebuild()
    assert resumed == stored_ratings()


def test_workers_that_rate_at_once_rate_nobody_twice(transactional_db, monkeypatch):
    monkeypatch.setattr(closing, "BATCH", 2)
    play_days(crowd_of(7), 4)
    at_once(rate_all, rate_all, rate_all)
    together = stored_ratings()
    closing.rebuild()
    assert together == stored_ratings()


def test_a_batch_costs_the_same_queries_at_any_size(db):
    players, counts = crowd_of(20), set()
    for back, size in ((3, 2), (2, 20)):
        past_daily(back, dict.fromkeys(players[:size], 500))
        with CaptureQueriesContext(connection) as queries:
            rate_all()
        counts.add(len(queries))
    assert len(counts) == 1


def test_taking_a_result_off_recomputes_that_player_alone(ann, bob):
    deals = [past_daily(back, {ann: 900, bob: 500}) for back in (4, 3, 2)]
    rate_all()
    before, anns, bobs = stored_ratings(), rating_of(ann), rating_of(bob)
    games = [deal.games.get(player=ann) for deal in deals]
    play.take_off(games[0])
    assert (rating_of(ann) < anns, rating_of(bob)) == (True, bobs)
    assert Rating.objects.get(player=ann).deals == 2
    for game in games[1:]:
        play.take_off(game)
    assert not Rating.objects.filter(player=ann).exists()
    for game in games:
        play.put_back(game)
    assert stored_ratings() == before


@pytest.mark.parametrize("batches", range(4))
def test_a_result_can_be_taken_off_or_put_back_while_its_deal_is_rated(batches, db, monkeypatch):
    monkeypatch.setattr(closing, "BATCH", 2)
    taken, put, other = crowd_of(3)
    deal = past_daily(2, {taken: 900, put: 800, other: 700})
    play.take_off(deal.games.get(player=put))
    for _ in range(batches):
        closing.rate_some()
    play.take_off(deal.games.get(player=taken))
    play.put_back(deal.games.get(player=put))
    rate_all()
    assert dict(Rating.objects.values_list("player", "deals")) == {put.pk: 1, other.pk: 1}


def test_a_last_move_that_commits_after_the_rating_is_counted(ann):
    game = past_daily(2, {ann: 470}).games.get(player=ann)
    rate_all()
    Game.objects.filter(pk=game.pk).update(score=760)
    result_changed.send(Game, games=[game])
    assert Step.objects.get().score == 760


def test_a_ban_or_a_deletion_moves_no_rating_until_a_rebuild(db, capsys):
    stays, banned, deleted = players = crowd_of(3)
    for back in (3, 2):
        past_daily(back, dict(zip(players, (500, 900, 900), strict=True)))
    rate_all()
    before = {each: rating_of(each) for each in (stays, banned)}
    changes.ban(banned)
    changes.delete(deleted)
    assert {each.player: each.rating for each in Rating.objects.all()} == before
    assert not Step.objects.filter(player=deleted.pk).exists()
    call_command("rebuild_ratings")
    assert capsys.readouterr().out == "Rated 2 players on 2 deals.\n"
    assert rating_of(stays) > before[stays]
