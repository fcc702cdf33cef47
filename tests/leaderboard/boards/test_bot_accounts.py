import io
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from accounts.tokens import bearers
from game import play
from game.engine import STOCK_CARDS
from game.models import Game, Review
from game.puzzles.models import Puzzle
from leaderboard.leagues import owning
from leaderboard.models import Standing, Tally
from leaderboard.ratings.models import Rating
from solver_tasks.fair_play.examining import examine_some
from solver_tasks.fair_play.models import Examination
from tests.support.clients import program, signed_in
from tests.support.factories import bot_token, finish, make_deal, make_user, play_moves, start
from tests.support.puzzles import make_puzzle, right_move
from tests.support.races import make_room
from tests.support.ratings import add_house, rate_all
from tests.support.results import (
    assert_boards_equal_the_recount,
    daily_of,
    days_ago,
    listed,
    result,
    result_on,
)
from tests.support.tournaments import make_weekly

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def make_bot(name):
    return bearers.holder_of(bot_token(name))


@pytest.fixture
def robbie(db):
    return make_bot("Robbie")


def board(client, name, **options):
    return client.get(f"/api/v1/leaderboards/{name}", options).json()


def bots_on(client, name, **options):
    return [line["player"] for line in board(client, name, **options)["bots"]]


def test_the_command_makes_a_bot_with_a_token_and_deletes_it_with_its_results(daily):
    call_command("bot", "Robbie", stdout=(printed := io.StringIO()))
    me = program(printed.getvalue().strip()).get("/api/v1/players/me").json()
    assert (me["player"], me["bot"], me["rating"]) == ("Robbie", True, None)
    finish(User.objects.get(), daily)
    call_command("bot", "robbie", "--delete", stdout=printed)
    assert [each.objects.count() for each in (User, Game, Standing, Tally)] == [0] * 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ann"], "taken"),
        (["ROBBIE"], "another token"),
        (["Master Bot"], "reserved"),
        (["<b>"], "cannot contain"),
        (["x" * 25], "at most 24"),
        ([""], "blank"),
        (["ann", "--delete"], "No bot account"),
    ],
)
def test_the_command_takes_no_persons_account_and_no_bad_name(ann, robbie, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("bot", *arguments)
    assert dict(User.objects.values_list("username", "bot_account")) == {"ann": 0, "Robbie": 1}


def test_a_bot_stays_one_and_gets_no_password_or_office(robbie):
    moderator = signed_in(make_user("keeper", is_staff=True))
    page = "/admin/accounts/user/"
    moderator.post(f"{page}{robbie.pk}/change/", {"username": "Rob", "bot_account": ""})
    assert User.objects.get(username="Rob").bot_account
    action = {"action": "issue_reset_link", "_selected_action": [robbie.pk]}
    assert "Rob is a bot" in moderator.post(page, action, follow=True).text
    with pytest.raises(CommandError):
        call_command("moderator", "Rob")
    robbie.set_password("a way into the pages")
    with pytest.raises(IntegrityError), transaction.atomic():
        robbie.save()


def test_every_board_lists_bots_apart(client, ann, robbie, daily):
    for deal in (daily, make_deal()):
        result(ann, deal, 5)
        assert not finish(robbie, deal).ranked
    for name in ("daily/today", "levels/classic/1", "week", "month", "all"):
        shown = board(client, name)
        assert (listed(client, name), shown["players"]) == ([(1, "ann")], 1)
        assert [(line["rank"], line["player"]) for line in shown["bots"]] == [(None, "Robbie")]
    for page in ("/daily/today/", "/levels/classic/1/", "/boards/all/"):
        people, _, apart = client.get(page).text.partition('id="bots"')
        assert ("Robbie" in people, "Robbie" in apart) == (False, True)
    assert "Robbie" not in client.get("/").text
    assert_boards_equal_the_recount()


def test_bots_are_summed_paged_and_filtered(client, ann, daily):
    first, second, third = map(make_bot, ("First", "Second", "Third"))
    for bot, cards in ((third, 3), (first, 30), (second, 20)):
        result(bot, daily, cards, hint=bot == first)
    result_on(days_ago(3), third, 48)
    assert bots_on(client, "all") == ["Third", "First", "Second"]
    assert board(client, "all")["bots"][0]["games"] == 2
    assert bots_on(client, "daily/today", size=2) == ["First", "Second"]
    assert bots_on(client, "daily/today", size=2, page=2) == ["Third"]
    last = board(client, "daily/today", size=2, bots_page=2)
    assert (len(last["bots"]), last["page"], last["bots_page"], last["bots_pages"]) == (1, 1, 2, 2)
    assert bots_on(client, "daily/today", bots_page=9) == []
    assert board(client, "daily/today", bots_page=0)["code"] == "bad_request"
    assert bots_on(client, "daily/today", hints="none") == ["Second", "Third"]
    assert bots_on(signed_in(ann), "daily/today", players="following") == []
    assert "bots_page=2" in client.get("/daily/today/?size=2").text
    assert_boards_equal_the_recount()


def test_only_a_blind_first_attempt_at_a_level_deal_is_listed(client, robbie):
    retried, scouted = make_deal(), make_deal()
    low = result(robbie, retried, 2)
    finish(robbie, retried)
    assert [line["game"] for line in board(client, "levels/classic/1")["bots"]] == [low.pk]
    begun, other = start(robbie, scouted), finish(make_user("ann"), scouted)
    program(bearers.issue(robbie, "Scout")).get(f"/api/v1/games/{other.pk}/replay?unrank=1")
    play_moves(begun, scouted.solution)
    assert bots_on(client, "levels/classic/2") == []
    assert_boards_equal_the_recount()


def test_a_listed_attempt_offers_no_way_back_from_a_lock(robbie):
    game = play_moves(start(robbie, make_deal(cards=STOCK_CARDS)), ["sa"] * 30)
    client, check = program(bearers.issue(robbie, "Checks")), {"type": "check", "v": game.v}
    answer = client.post(f"/api/v1/games/{game.pk}/messages", check, "application/json").json()
    assert (bool(answer["locked"]), answer["may_go_back"]) == (True, False)


def test_an_abandoned_attempt_is_listed_with_its_score(client, robbie, daily):
    game = play_moves(start(robbie, daily), daily.solution[:30])
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        play.expire_overdue(Game.objects.all())
        assert [line["score"] for line in board(client, "all")["bots"]] == [game.score]


def test_a_live_board_tells_of_a_bots_result(open_socket, robbie, daily):
    socket = open_socket("/ws/boards/daily/today/")
    assert socket.receive()["bots"] == []
    finish(robbie, daily, 4)
    news = socket.receive()
    assert ([line["player"] for line in news["bots"]], news["finished"]) == (["Robbie"], 0)


def test_a_bot_is_not_rated_and_moves_nobodys_rating(client, ann, robbie):
    add_house(daily_of(day := days_ago(3)))
    result_on(day, ann, 20)
    with transaction.atomic():
        rate_all()
        without = list(Rating.objects.values_list("player", "rating", "deviation"))
        transaction.set_rollback(True)
    result_on(day, robbie, 48)
    rate_all()
    assert list(Rating.objects.values_list("player", "rating", "deviation")) == without
    assert listed(client, "rating") == [(1, "ann")]


def test_a_bot_is_neither_examined_nor_reviewed_unasked(
    ann, robbie, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        persons, _ = (result_on(days_ago(3), player, 20) for player in (ann, robbie))
    while examine_some():
        pass
    for model in (Examination, Review):
        assert [each.game for each in model.objects.all()] == [persons]


def test_a_bot_moves_no_puzzles_rating(robbie):
    puzzle, client = make_puzzle(), program(bearers.issue(robbie, "Puzzles"))
    client.get("/api/v1/puzzles/next")
    tried = {"move": right_move(puzzle)}
    assert client.post(f"/api/v1/puzzles/{puzzle.pk}", tried, "application/json").json()["right"]
    assert Puzzle.objects.get().rating == puzzle.rating


def test_a_bot_gets_into_no_league_tournament_or_race(client, ann, robbie):
    league, weekly, room = owning.create(ann, "Ours"), make_weekly(), make_room(ann)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {bearers.issue(robbie, 'Joiner')}"
    for address in (
        f"/leagues/join/{league.invitation}/",
        f"/tournaments/{weekly.pk}/join/",
        f"/tournaments/{weekly.pk}/1/start/",
        f"/races/{room.pk}/join/",
    ):
        assert client.post(address).url.startswith("/accounts/login/")
    started = client.post("/api/v1/games", {"mode": "tournament"}, "application/json")
    assert started.status_code == 400
    for own in ("leagues", "tournaments"):
        assert client.get(f"/api/v1/{own}").json()["count"] == 0


def test_its_profile_and_replays_say_that_it_is_a_bot(ann, robbie, daily):
    game, client = finish(robbie, daily), signed_in(ann)
    assert client.get(f"/api/v1/games/{game.pk}/replay").status_code == 403
    finish(ann, daily, 0)
    assert client.get(f"/api/v1/games/{game.pk}/replay").json()["bot"]
    assert '<span class="tag">bot</span>' in client.get(f"/games/{game.pk}/replay/").text
    profile = client.get(f"/players/{robbie.pk}/")
    assert "A bot that plays through the API" in profile.text
    assert (profile.context["rates"].overall.wins, profile.context["streaks"]) == (1, None)
    assert client.post(f"/players/{robbie.pk}/follow/").status_code == 400
