from datetime import timedelta

import pytest

from game import advisor, modes, play
from game.deals import calendar
from game.engine import STOCK_CARDS
from game.models import Game
from game.service.viewer import Viewer
from game.study import locked_games
from tests.support.clients import signed_in
from tests.support.factories import make_daily, make_deal, play_moves, start
from tests.support.races import game_of, running_race

ONE_TALL_PILE = ["sa"] * 30


@pytest.fixture
def archived(ann):
    deal = make_daily(calendar.today() - timedelta(days=3), cards=STOCK_CARDS)
    return play.move(play.start(Viewer(ann.pk), deal, modes.ARCHIVE), 0, "sa", 1).game


def go_back(game, user=None):
    return signed_in(user or game.player).post(f"/games/{game.pk}/go-back/")


def test_the_first_lock_is_the_first_position_that_is_locked(archived):
    game = play_moves(archived, ONE_TALL_PILE)
    found, first = locked_games.first_lock(game), game.deal.first_position()
    assert found.lock == advisor.find_lock(found.view)
    assert not advisor.find_lock(first.play_all(found.view.moves[:-1]).view())


def test_going_back_forks_where_a_win_is_likely_and_rewinds_no_log(archived):
    game = play_moves(archived, ONE_TALL_PILE)
    address = go_back(game).url
    fork = Game.objects.get(mode="fork")
    assert address == fork.get_absolute_url() == go_back(game).url
    assert advisor.advise(fork.position.view()).chance >= locked_games.FAIR_CHANCE
    assert fork.opening == game.moves[: len(fork.opening)]
    assert fork.marks[0][0] == 1
    assert play.reload(game).moves == [*game.moves, "resign"]


def test_there_is_no_going_back_without_a_lock_or_in_anothers_game(archived, bob):
    assert go_back(archived).url == archived.get_absolute_url()
    assert go_back(play_moves(archived, ONE_TALL_PILE), bob).status_code == 403
    assert Game.objects.get().is_playing


def test_there_is_no_going_back_in_a_daily_a_race_or_a_ranked_attempt(
    ann, bob, daily, requested_tasks
):
    ranked = start(ann, make_deal(cards=STOCK_CARDS))
    for game in (start(ann, daily), game_of(ann, running_race(ann, bob)), ranked):
        assert go_back(play_moves(game, ONE_TALL_PILE)).status_code == 403
        assert play.reload(game).is_playing
    assert go_back(play_moves(play.reload(ranked), ["resign"])).status_code == 302
    assert play.reload(ranked).ranked
