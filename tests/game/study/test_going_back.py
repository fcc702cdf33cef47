import random
from datetime import timedelta
from itertools import islice
from unittest.mock import patch

import pytest

from benchmarks.players.careless import careless
from benchmarks.second_tries import losses, stars_win_after
from benchmarks.strength import deals
from game import advisor, modes, play
from game.deals import calendar
from game.engine import STOCK_CARDS
from game.engine.chips import next_move
from game.models import Game
from game.service.advisors import STUDY
from game.service.viewer import Viewer
from game.study import what_if
from game.study.turning_point import turning_point
from tests.support.clients import signed_in
from tests.support.endgames import TWO_ACES, game_at
from tests.support.factories import finish, make_daily, make_deal, play_moves, start
from tests.support.races import game_of, running_race

ONE_TALL_PILE = ["sa"] * 30


@pytest.fixture
def archived(ann):
    deal = make_daily(calendar.today() - timedelta(days=3), cards=STOCK_CARDS)
    return play.move(play.start(Viewer(ann.pk), deal, modes.ARCHIVE), 0, "sa", 1).game


def go_back(game, user=None, **fields):
    return signed_in(user or game.player).post(f"/games/{game.pk}/go-back/", fields)


def test_without_marks_the_turning_point_is_the_move_that_gave_most_away(archived):
    game = play_moves(archived, [*ONE_TALL_PILE, "resign"])
    game.mark_log = []
    costs = []
    for made, move in enumerate(game.moves[:-1]):
        chances = advisor.rate_moves(game.deal.first_position().play_all(game.moves[:made]).view())
        costs.append(max(chances.values()) - chances[move])
    turn = turning_point(game, by_chips=True)
    assert turn.step.number == turn.card_number == costs.index(max(costs)) + 1
    drawn = {card.part: name for name, cards in turn.places.items() for card in cards}
    assert (drawn["played"], drawn["better"][-1].lower()) == ("A", turn.found.better[1])
    assert turn.found.was_past_saving


@pytest.mark.parametrize(("astray", "least_helped"), [(0.15, 0.8), (0, 0.4)])
@pytest.mark.slow
def test_where_it_says_that_the_stars_win_they_do(astray, least_helped):
    pick = careless(astray, random.Random(1))
    games = list(islice(losses(deals(200, random.Random(1)), pick), 10))
    findings = [what_if.find(turns, by_chips=True) for turns in games]
    for turns, found in zip(games, findings, strict=True):
        turn = turns[found.turn]
        assert found.better != turn.move
        assert not found.stars_win or stars_win_after(turn, found.better)
        is_star = turn.move == next_move(turn.before.view(), turn.marks)[0]
        assert found.was_star == (is_star and bool(found.better))
    assert sum(found.stars_win for found in findings) >= least_helped * len(games) > 0
    assert not what_if.find(games[0], by_chips=False).stars_win


def test_a_play_that_undo_could_have_mended_is_the_turning_point(ann):
    game = play_moves(game_at(ann, *TWO_ACES), ["a2", "resign"])
    turn = turning_point(game, by_chips=True)
    assert (turn.step.move, turn.places["+2"][0]) == ("a2", ("A", "played"))
    assert not turn.found.was_past_saving


def test_giving_up_a_good_position_is_the_turning_point_and_can_be_played_on(ann):
    game = play_moves(game_at(ann, *TWO_ACES), ["resign"])
    assert turning_point(game, by_chips=True).gave_up
    assert Game.objects.get(pk=go_back(game).url.split("/")[-2]).opening == game.moves[:-1]


def test_a_result_its_reload_and_going_back_are_one_question_to_the_advisor(archived):
    game = play_moves(archived, [*ONE_TALL_PILE, "resign"])
    client, address = signed_in(game.player), f"/games/{game.pk}/result/"
    with patch.object(STUDY, "ask", wraps=STUDY.ask) as ask:
        assert all("No win was left" in client.get(address).text for _ in range(2))
        assert "?try=" in go_back(game).url
    assert ask.call_count == 1


def test_a_kept_finding_answers_only_its_own_question(archived):
    game = play_moves(archived, ["sa"])
    with patch.object(STUDY, "ask", return_value=what_if.Finding(0)) as ask:
        turning_point(game, by_chips=True)
        turning_point(game, by_chips=False)
        turning_point(game := play_moves(game, ["sa"]), by_chips=True)
        game.mark_log = [[1, 0, 2]]
        turning_point(game, by_chips=True)
        with patch.object(advisor, "version_of", return_value="next"):
            turning_point(game, by_chips=True)
    assert ask.call_count == 5


def test_going_back_forks_at_the_turning_point_and_rewinds_no_log(archived):
    game = play_moves(archived, ONE_TALL_PILE)
    address = go_back(game).url
    fork = Game.objects.get(mode="fork")
    advised = turning_point(game, by_chips=True).found.better
    assert address == f"{fork.get_absolute_url()}?try={advised}" == go_back(game).url
    assert fork.opening == game.moves[: turning_point(game, by_chips=True).step.number - 1]
    assert not advisor.find_lock(fork.position.view())
    assert fork.marks[0][0] == 1
    assert play.reload(game).moves == [*game.moves, "resign"]


def test_an_ended_daily_offers_a_second_try_unless_it_was_won(ann, bob, daily):
    won, lost = finish(ann, daily), play_moves(start(bob, daily), [*ONE_TALL_PILE, "resign"])
    assert go_back(won).url == won.get_absolute_url()
    assert Game.objects.get(pk=go_back(lost).url.split("/")[-2]).mode == "fork"
    assert Game.objects.get(pk=go_back(lost, coach=1).url.split("/")[-2]).mode == "coached"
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
