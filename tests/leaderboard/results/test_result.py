import pytest

from game import play
from game.engine import STOCK_CARDS
from game.study.locked_games import first_lock
from leaderboard.boards.reading import DealBoard
from leaderboard.results import summary
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_user, play_moves, start


@pytest.mark.parametrize("moves", [0, 60, None])
def test_the_lines_of_a_score_add_up_to_it(ann, daily, moves):
    play.charge_hint(start(ann, daily), 0)
    game = finish(ann, daily, moves)
    assert sum(line.points for line in summary.score_lines(game)) == game.score


def test_the_end_screen_gives_rank_and_percentile(ann, daily):
    for number, moves in enumerate([0, 0, 0, None]):
        finish(make_user(f"player{number}"), daily, moves)
    page = signed_in(ann).get(f"/games/{finish(ann, daily, 60).pk}/result/").text
    assert "<dt>of 5 players</dt><dd>2nd</dd>" in page
    assert "more than 75% of the other players" in page
    assert "0 to 99 points: 3 players" in page


def test_share_text_holds_only_totals(ann, daily):
    game = play_moves(start(ann, daily), ["sa", "sb", "resign"])
    bar = "\N{WHITE LARGE SQUARE}" * 10
    expected = f"Calculation Daily #1\n{bar} 4/52 home\n0 points \N{MIDDLE DOT} par 800\nlink"
    assert summary.share_text(game, "link") == expected


def test_the_end_screen_is_for_the_owner_of_an_ended_game(ann, bob, daily):
    path = f"/games/{start(ann, daily).pk}/result/"
    assert [signed_in(user).get(path).status_code for user in (ann, bob)] == [400, 403]


def test_the_end_screen_names_the_locking_move_and_has_one_next_step(ann, daily):
    game = play_moves(start(ann, make_deal(cards=STOCK_CARDS)), [*["sa"] * 30, "resign"])
    page = signed_in(ann).get(f"/games/{game.pk}/result/").text
    assert f"Move {len(first_lock(game).view.moves)} locked the piles" in page
    unfolded = page.partition("<details")[0]
    assert (unfolded.count('class="button'), "Go back to before the lock" in unfolded) == (1, True)
    won = (
        signed_in(ann).get(f"/games/{finish(ann, daily).pk}/result/").text.partition("<details")[0]
    )
    assert (won.count('class="button'), "locked" in won) == (1, False)


def test_a_retry_is_set_against_other_players_only(ann, bob):
    deal = make_deal()
    finish(ann, deal, 0)
    retry = finish(ann, deal, 60)
    assert summary.percentile(DealBoard(deal), retry) is None
    finish(bob, deal)
    assert summary.percentile(DealBoard(deal), retry) == 0
