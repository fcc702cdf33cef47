from datetime import timedelta
from functools import partial
from io import StringIO

import time_machine
from django.core.management import call_command

from accounts.models import User
from game import modes, play
from game.deals import calendar
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from leaderboard.boards.rebuilding import rebuild
from leaderboard.models import Standing, Tally
from tests.support.factories import make_deal, make_house_game, make_user, play_moves, start
from tests.support.results import (
    assert_boards_equal_the_recount,
    daily_of,
    days_ago,
    line_to,
    listed,
    noon_of,
    result,
    result_on,
    stored_boards,
)
from tests.support.threads import at_once


def set_ranked(game, ranked):
    (play.put_back if ranked else play.take_off)(game)


def test_boards_equal_the_recount_after_concurrent_finishes(transactional_db):
    players = [make_user(f"player {number}") for number in range(6)]
    today, yesterday = daily_of(days_ago(0)), daily_of(days_ago(1))
    games = []
    for number, player in enumerate(players):
        result_on(days_ago(2), player, cards=number % 2)
        with noon_of(days_ago(1)):
            games.append(play_moves(start(player, yesterday), line_to(yesterday, number % 3)))
        games.append(play_moves(start(player, today), line_to(today, number % 2)))

    with time_machine.travel(calendar.opening_of(days_ago(0)) + timedelta(hours=1)):
        turns = at_once(*(partial(play.move, game, game.v, "resign") for game in games))

    assert all(turn.applied for turn in turns)
    assert list(Standing.objects.filter(board="all").values_list("games", flat=True)) == [3] * 6
    assert_boards_equal_the_recount()


def test_finishes_survive_a_deletion_a_taking_off_and_a_rebuild_beside_them(
    transactional_db, daily
):
    players = [make_user(f"player {number}") for number in range(6)]
    earlier = [result_on(days_ago(1), player, cards=1) for player in players]
    games = [play_moves(start(player, daily), line_to(daily, 1)) for player in players]

    def resign(game):
        try:
            play.move(game, game.v, "resign")
        except NotFound:
            assert game == games[0]

    at_once(
        players[0].delete,
        partial(set_ranked, earlier[1], False),
        rebuild,
        *(partial(resign, game) for game in games),
    )

    assert sorted(Standing.objects.filter(board="all").values_list("games", flat=True)) == [
        1,
        2,
        2,
        2,
        2,
    ]
    assert_boards_equal_the_recount()


def test_the_command_mends_lost_and_wrong_rows(ann, bob):
    for back in (0, 1, 9, 40):
        result_on(days_ago(back), ann, cards=5, hint=back == 1)
    result_on(days_ago(1), bob, cards=48)
    result(bob, make_deal(), cards=2)
    right = stored_boards()
    Standing.objects.filter(player=ann).delete()
    Standing.objects.update(score=1)
    Tally.objects.update(players=7)

    call_command("rebuild_boards", stdout=StringIO())

    assert stored_boards() == right


def test_a_result_taken_off_leaves_every_board_until_it_is_put_back(client, ann, bob, daily):
    game = result(ann, daily, cards=9)
    result(bob, daily, cards=2)
    before = stored_boards()

    set_ranked(game, False)
    set_ranked(game, False)
    for board in ("daily/today", "week", "month", "all"):
        assert listed(client, board) == listed(client, board, hints="none") == [(1, "bob")]
    assert_boards_equal_the_recount()

    set_ranked(game, True)
    set_ranked(game, True)
    assert stored_boards() == before


def test_deleted_accounts_leave_every_board(client, ann, bob, daily):
    for player, cards in ((ann, 9), (bob, 9), (make_user("cy"), 1)):
        result_on(days_ago(1), player, cards)
        result(player, daily, cards)

    User.objects.filter(pk__in=[ann.pk, bob.pk]).delete()

    assert listed(client, "all") == listed(client, "daily/today") == [(1, "cy")]
    assert_boards_equal_the_recount()


def test_level_games_feed_only_their_own_board(client, ann):
    deal = make_deal()
    result(ann, deal, cards=2)
    result(ann, deal, cards=9)

    assert listed(client, f"levels/classic/{deal.number}") == [(1, "ann")]
    assert listed(client, "all") == []
    assert set(Standing.objects.values_list("games", flat=True)) == {1}


def test_archive_and_house_games_touch_no_board(ann):
    deal = daily_of(days_ago(3))
    make_house_game(deal)
    play_moves(play.start(Viewer(ann.pk), deal, modes.ARCHIVE), deal.solution)

    assert stored_boards() == (set(), set())
    assert_boards_equal_the_recount()
