import json
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.core.management import call_command

from accounts.models import User
from game import play
from game.deals import calendar
from game.engine import Level
from game.engine.likeness import STARS
from game.models import Deal, Game
from game.moderation import cases
from game.moderation.models import Case
from game.play import holding
from leaderboard.profiles.streaks import streaks_of
from leaderboard.ratings import closing
from leaderboard.ratings.models import Step
from solver_tasks import minting
from solver_tasks.fair_play import examining, lines
from tests.support import tournaments
from tests.support.clients import signed_in
from tests.support.factories import (
    bot_token,
    finish,
    make_daily,
    make_deal,
    make_house_game,
    play_moves,
    start,
)
from tests.support.moderation import QUEUE, report, settle, with_lines
from tests.support.ratings import add_house, rate_all, stored_ratings
from tests.support.results import (
    assert_boards_equal_the_recount,
    days_ago,
    listed,
    result,
    result_on,
    stored_boards,
)

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


@pytest.fixture
def daily(daily):
    return with_lines(daily)


def up_to(deal, cards):
    placings = [at for at, move in enumerate(deal.solution) if move[0] == "s"]
    return deal.solution[: placings[cards - 1] + 1]


@pytest.mark.slow
def test_points_bots_game_read_by_a_second_account_does_not_reach_the_board(ann, bob, client):
    minting.mint_next_daily()
    deal = Deal.objects.get()
    assert set(deal.lines) == {"solver", "master", "points", STARS}
    finish(bob, deal, 0)
    bots = deal.games.get(player__house_key="points")
    moves = signed_in(bob).get(f"/api/v1/games/{bots.pk}/replay").json()["moves"]
    assert play_moves(start(ann, deal), moves).held
    assert [name for rank, name in listed(client, "daily/today") if rank] == ["bob"]


def test_a_copy_is_on_no_board_and_its_player_is_told(ann, bob, daily, client, moderator):
    result(bob, daily, 5)
    game, own = finish(ann, daily), signed_in(ann)
    assert listed(client, "daily/today") == listed(client, "all") == [(1, "bob")]
    assert_boards_equal_the_recount()
    state = own.get(f"/api/v1/games/{game.pk}").json()
    assert (state["status"], state["ranked"], state["held"]) == ("won", False, True)
    page = own.get(f"/games/{game.pk}/result/").text
    assert "once a moderator has cleared it" in page
    assert [words for words in ("1st", "first", "took this result") if words in page] == []
    assert own.get(f"/games/{game.pk}/replay/").status_code == 200
    assert "48 of 48 cards exactly as the solver does" in moderator.get(QUEUE).text
    assert "Queue: 1 waiting" in moderator.get("/admin/").text


def test_level_deals_and_tournaments_are_checked_too(ann):
    assert finish(ann, with_lines(make_deal())).held
    cup = tournaments.make_tournament(ann)
    with_lines(tournaments.deal_of(cup))
    game = tournaments.score(ann, cup)
    assert game.held
    assert "In all" not in signed_in(ann).get(f"/games/{game.pk}/result/").text
    assert stored_boards() == (set(), set())


def test_swapping_piles_and_undoing_hide_nothing(ann, daily):
    moves = [move.translate(str.maketrans("abcd", "cadb")) for move in daily.solution]
    at = next(at for at, move in enumerate(moves) if move[0] != "s")
    assert play_moves(start(ann, daily), [*moves[: at + 1], "undo", *moves[at:]]).held


@pytest.mark.parametrize(("cards", "held"), [(43, False), (44, True)])
def test_a_copy_that_resigns_is_held_from_44_cards(ann, daily, cards, held):
    assert play_moves(start(ann, daily), [*up_to(daily, cards), "resign"]).held is held


@pytest.mark.parametrize(("hints", "held"), [(1, True), (4, True), (5, False)])
def test_only_cards_placed_without_a_hint_count(ann, daily, hints, held):
    game = start(ann, daily)
    for move in daily.solution:
        if move[0] == "s" and game.position.placed < hints:
            game = play.charge_hint(game, game.v).game
        game = play_moves(game, [move])
    assert (game.hint_count, game.held) == (hints, held)


def test_following_the_stars_is_honest_where_a_bot_plays_the_same(ann, daily):
    assert finish(ann, with_lines(daily, stars=daily.solution)).ranked


def test_a_bot_account_and_a_second_attempt_are_never_held(ann, daily):
    bot_token("robbie")
    assert finish(User.objects.get(username="robbie"), daily).bot_ranked
    finish(ann, deal := with_lines(make_deal()), 0)
    assert not finish(ann, deal).held
    assert not Case.objects.exists()


@pytest.mark.parametrize(
    "broken",
    [
        (holding, "likeness", lambda *args: 1 / 0),
        (cases, "open_case", lambda *args, **kwargs: Game.objects.raw("nonsense")[0]),
    ],
)
def test_a_game_ends_and_counts_if_the_check_fails(ann, daily, client, monkeypatch, broken):
    monkeypatch.setattr(*broken)
    game = play.reload(finish(ann, daily))
    assert (game.status, game.ranked, game.held) == ("won", True, False)
    assert listed(client, "daily/today") == [(1, "ann")]


def test_an_ordinary_end_asks_the_database_nothing_more(ann, daily, django_assert_num_queries):
    game = finish(ann, with_lines(daily, solver=daily.solution[:9]))
    with django_assert_num_queries(0):
        holding.hold_if_copied(game)


def test_a_copy_that_expires_is_held_even_if_the_deal_was_rated_first(ann, daily):
    game = play_moves(start(ann, add_house(daily)), up_to(daily, 46))
    with time_machine.travel(daily.public_at):
        rate_all()
        assert Step.objects.exists()
        play.expire_overdue(Game.objects.all())
    assert play.reload(game).held
    assert (Step.objects.exists(), stored_boards()) == (False, (set(), set()))


def test_the_streak_waits_and_ends_only_if_the_result_is_taken_off(ann, daily, moderator):
    result_on(days_ago(1), ann, 48)
    game = finish(ann, daily)
    with time_machine.travel(daily.public_at):
        assert streaks_of(ann.pk).played.current == 2
    assert "Taken off the boards." in settle(moderator, "take_off")
    assert (play.reload(game).held, Case.objects.get().upheld) == (False, True)
    with time_machine.travel(daily.public_at):
        assert streaks_of(ann.pk).played.current == 0
    assert "A moderator took" in signed_in(ann).get(f"/games/{game.pk}/result/").text
    assert not play.release(game)


def test_clearing_after_the_deal_was_rated_puts_it_everywhere_for_good(ann, daily, moderator):
    game = finish(ann, add_house(daily))
    with time_machine.travel(daily.public_at):
        rate_all()
        closing.rebuild()
        assert stored_ratings() == (set(), set())
        assert "Cleared." in settle(moderator, "clear")
        assert Step.objects.get().score == game.score
        assert listed(moderator, "all") == [(1, "ann")]
        assert_boards_equal_the_recount()
        closing.rebuild()
        assert Step.objects.get().score == game.score
        while examining.examine_some():
            pass
    assert not Case.objects.waiting().exists()


def test_putting_it_back_from_the_results_clears_it(ann, daily, moderator):
    game = finish(ann, daily)
    moderator.post("/admin/game/game/", {"action": "put_back", "_selected_action": game.pk})
    assert (play.reload(game).ranked, Case.objects.waiting().exists()) == (True, False)


def test_a_page_drawn_before_the_hold_cannot_release_it(ann, bob, daily, moderator):
    report(signed_in(bob), "cheating", game=start(ann, daily))
    assert "still being played" in moderator.get(QUEUE).text
    game = finish(ann, daily)
    assert "Nothing was done" in settle(moderator, "dismiss")
    assert (play.reload(game).held, Case.objects.get().reports.count()) == (True, 1)


def test_the_operators_command_lists_it(ann, daily, capsys):
    finish(ann, daily)
    for name in ([], ["ann"]):
        call_command("fair_play", *name)
        assert json.loads(capsys.readouterr().out)["held"] == {"line": "solver", "cards": 48}


@pytest.mark.slow
def test_deals_of_an_earlier_release_get_their_lines():
    today, closed = make_daily(calendar.today()), make_daily(days_ago(3))
    level, race = make_deal(level=Level.PEEK), make_deal("race")
    make_house_game(today, "Points")
    import_module("game.migrations.0021_fill_lines").fill(apps, None)

    def names():
        deals = Deal.objects.in_bulk()
        return [set(deals[each.pk].lines or ()) for each in (today, level, closed, race)]

    assert names() == [{"solver", "points"}, {"solver"}, set(), set()]
    Deal.objects.filter(pk=level.pk).update(lines=None)
    while lines.complete_some():
        pass
    assert names() == [*[{"solver", "master", "points", STARS}] * 2, set(), set()]
    assert Deal.objects.get(pk=today.pk).lines["points"].split() == today.solution


def test_the_home_page_and_the_profile_say_that_it_waits(ann, daily):
    finish(ann, daily)
    assert "once a moderator has cleared it" in signed_in(ann).get("/").text
    assert "on hold" in signed_in(ann).get(f"/players/{ann.pk}/").text


def test_the_queue_links_only_a_replay_that_the_moderator_may_open(ann, daily, moderator):
    link = f"/games/{finish(ann, daily).pk}/replay/"
    assert link not in moderator.get(QUEUE).text
    finish(User.objects.get(is_staff=True), daily, 0)
    assert link in moderator.get(QUEUE).text
    User.objects.filter(pk=ann.pk).update(private=True)
    assert link not in moderator.get(QUEUE).text
