from statistics import mean, median

import pytest

from game.advisor import advise
from game.engine import Level, Position, Status
from solver_tasks.players import HOUSE_PLAYERS, play_advisor, play_for_points
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.playing import play_deal
from tests.game.advisor.positions import opening, seeded_deals

each_player = pytest.mark.parametrize("player", HOUSE_PLAYERS, ids=lambda player: player.key)


@pytest.mark.slow
def test_they_are_clearly_of_different_strength():
    rookie, club, master = (
        mean(player.play(deal, Level.CLASSIC).status is Status.WON for deal in seeded_deals(games))
        for player, games in zip(HOUSE_PLAYERS[:3], (50, 50, 10), strict=True)
    )
    assert 0.1 < rookie < 0.4 < 0.5 < club < 0.85 < master


@pytest.mark.slow
def test_playing_for_points_scores_more_than_playing_to_win():
    for_points, to_win = (
        median(play(deal, Level.CLASSIC).score().total for deal in seeded_deals(5))
        for play in (play_for_points, play_advisor)
    )
    assert for_points > to_win + 10


@each_player
@pytest.mark.parametrize("level", Level)
def test_a_game_ends_and_repeats(player, level):
    (deal,) = seeded_deals(1)
    game = player.play(deal, level)
    assert game.status in (Status.WON, Status.LOST)
    assert game == player.play(deal, level)
    assert Position.start(deal, level).play_all(game.moves).layout == game.layout


@each_player
def test_face_down_cards_change_no_move(player):
    deal = seeded_deals(1)[0]
    game, other = (player.play(each, Level.CLASSIC) for each in (deal, deal[:20] + deal[:19:-1]))
    twentieth = [index for index, move in enumerate(game.moves) if move[0] == "s"][19]
    assert game.moves[: twentieth + 1] == other.moves[: twentieth + 1]
    assert game.moves != other.moves


def test_the_advisor_plays_what_the_hints_say():
    deal = seeded_deals(1)[0]
    hinted = play_deal(deal, Level.CLASSIC, lambda view: advise(view).move)
    assert play_advisor(deal, Level.CLASSIC) == hinted


@pytest.mark.parametrize(("card", "move"), [("2", "s1"), ("A", "sa"), ("T", "sc"), ("K", "sd")])
def test_the_baseline_plays_home_or_by_range(card, move):
    assert by_rank_range(opening(card).view()) == move
