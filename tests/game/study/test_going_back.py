from datetime import timedelta

import pytest

from game import advisor, modes, play
from game.deals import calendar
from game.engine import STOCK_CARDS
from game.models import Game
from game.service.viewer import Viewer
from game.study.turning_point import turning_point, was_past_saving
from tests.support.clients import signed_in
from tests.support.endgames import TWO_ACES, game_at
from tests.support.factories import finish, make_daily, make_deal, play_moves, start
from tests.support.races import game_of, running_race

ONE_TALL_PILE = ["sa"] * 30


@pytest.fixture
def archived(ann):
    deal = make_daily(calendar.today() - timedelta(days=3), cards=STOCK_CARDS)
    return play.move(play.start(Viewer(ann.pk), deal, modes.ARCHIVE), 0, "sa", 1).game


def go_back(game, user=None):
    return signed_in(user or game.player).post(f"/games/{game.pk}/go-back/")


def test_the_turning_point_is_the_move_that_gave_most_away(archived):
    game = play_moves(archived, [*ONE_TALL_PILE, "resign"])
    costs = []
    for made, move in enumerate(game.moves[:-1]):
        chances = advisor.rate_moves(game.deal.first_position().play_all(game.moves[:made]).view())
        costs.append(max(chances.values()) - chances[move])
    turn = turning_point(game)
    assert turn.step.number == turn.card_number == costs.index(max(costs)) + 1
    drawn = {card.part: name for name, cards in turn.places.items() for card in cards}
    assert (drawn["played"], drawn["better"][-1].lower()) == ("A", turn.objection.better[1])
    assert was_past_saving(game)


def test_a_play_that_undo_could_have_mended_is_the_turning_point(ann):
    game = play_moves(game_at(ann, *TWO_ACES), ["a2", "resign"])
    turn = turning_point(game)
    assert (turn.step.move, turn.places["+2"][0]) == ("a2", ("A", "played"))
    assert not was_past_saving(game)


def test_giving_up_a_good_position_is_the_turning_point_and_can_be_played_on(ann):
    game = play_moves(game_at(ann, *TWO_ACES), ["resign"])
    assert turning_point(game).gave_up
    assert Game.objects.get(pk=go_back(game).url.split("/")[-2]).opening == game.moves[:-1]


def test_going_back_forks_at_the_turning_point_and_rewinds_no_log(archived):
    game = play_moves(archived, ONE_TALL_PILE)
    address = go_back(game).url
    fork = Game.objects.get(mode="fork")
    assert address == fork.get_absolute_url() == go_back(game).url
    assert fork.opening == game.moves[: turning_point(game).step.number - 1]
    assert not advisor.find_lock(fork.position.view())
    assert fork.marks[0][0] == 1
    assert play.reload(game).moves == [*game.moves, "resign"]


def test_an_ended_daily_offers_a_second_try_unless_it_was_won(ann, bob, daily):
    won, lost = finish(ann, daily), play_moves(start(bob, daily), [*ONE_TALL_PILE, "resign"])
    assert go_back(won).url == won.get_absolute_url()
    assert go_back(lost).url == Game.objects.get(mode="fork", ranked=False).get_absolute_url()
    assert play.reload(lost).ranked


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
