import pytest
from bs4 import BeautifulSoup

from game import modes, play
from game.engine import STOCK_CARDS
from game.models import Game
from game.service.viewer import Viewer
from game.study.turning_point import turning_point
from leaderboard.boards.reading import DealBoard
from leaderboard.leagues.models import League
from leaderboard.profiles.people import follow
from leaderboard.results import summary
from tests.support.accounts import Tab, confirm_address
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_user, play_moves, start
from tests.support.results import days_ago, result_on

pytestmark = pytest.mark.usefixtures("requested_tasks")


def end_screen(game):
    page = signed_in(game.player).get(f"/games/{game.pk}/result/")
    return BeautifulSoup(page.text, "html.parser")


def heading(game):
    return end_screen(game).h2.get_text(strip=True)


def main_buttons(game):
    return [each.get_text(strip=True) for each in end_screen(game).select(".primary")]


def with_an_earlier_win(player, score=1000):
    Game.objects.filter(pk=finish(player, make_deal()).pk).update(score=score)


@pytest.mark.parametrize("moves", [0, 60, None])
def test_the_lines_of_a_score_add_up_to_it(ann, daily, moves):
    play.charge_hint(start(ann, daily), 0)
    game = finish(ann, daily, moves)
    assert sum(line.points for line in summary.score_lines(game)) == game.score


def test_the_end_screen_gives_the_rank_among_everyone(ann, daily):
    for number, moves in enumerate([0, 0, 0, None]):
        finish(make_user(f"player{number}"), daily, moves)
    page = end_screen(finish(ann, daily, 60)).text
    assert "You are 2nd of 5 players." in page
    assert "0 to 99 points: 3 players" in page


def test_a_first_win_stays_the_first_and_the_coachs_is_not_ones_own(ann):
    deal = make_deal()
    coached = play_moves(play.start(Viewer(ann.pk), deal, modes.COACHED), deal.solution)
    seen, own = finish(ann, deal), finish(ann, make_deal())
    assert [heading(game) for game in (coached, seen, own)] == [
        "Your first win!",
        "You won!",
        "Your first win on your own!",
    ]


def test_a_second_try_says_that_it_is_one(ann, daily):
    finish(ann, daily, 0)
    again = play_moves(play.start_fork(Viewer(ann.pk), daily, []), daily.solution)
    assert (heading(again), "on no board" in end_screen(again).text) == ("You won this time!", True)


@pytest.mark.parametrize(("by", "said"), [(5, "A personal best!"), (0, "You won!")])
def test_a_personal_best_is_higher_than_every_other_win(ann, by, said):
    deal = make_deal()
    with_an_earlier_win(ann, deal.first_position().play_all(deal.solution).score().total - by)
    assert heading(finish(ann, deal)) == said


@pytest.mark.parametrize(
    ("days", "friends_moves", "strangers", "said"),
    [
        (3, 9, 4, "3 days in a row!"),
        (2, 9, 4, "First among friends!"),
        (2, None, 0, "Joint first among friends!"),
        (2, "absent", 4, "You beat every other player!"),
        (2, "absent", 3, "2 days in a row!"),
        (1, "absent", 3, "You won!"),
    ],
)
def test_a_win_leads_with_the_best_true_thing(
    ann, bob, daily, days, friends_moves, strangers, said
):
    with_an_earlier_win(ann)
    follow(ann, bob)
    for day in range(1, days):
        result_on(days_ago(day), ann, cards=1)
    if friends_moves != "absent":
        finish(bob, daily, friends_moves)
    for number in range(strangers):
        finish(make_user(f"player{number}"), daily, 0)
    assert heading(finish(ann, daily)) == said


@pytest.mark.parametrize(
    ("behind", "said"), [(4, "You beat 80% of players!"), (2, "2nd among friends!")]
)
def test_a_win_that_is_not_the_best_still_has_its_place(ann, bob, daily, behind, said):
    with_an_earlier_win(ann)
    for player in (bob, *(make_user(f"player{number}") for number in range(behind))):
        follow(ann, player)
        finish(player, daily, None if player == bob else 0)
    play.charge_hint(start(ann, daily), 0)
    assert heading(finish(ann, daily)) == said


@pytest.mark.parametrize(
    ("above", "said"),
    [(-10, "Aim for par"), (0, "You won, at par."), (15, "You won, 15 above par.")],
)
def test_par_is_an_aim_and_never_a_minus(ann, above, said):
    game = finish(ann, make_deal())
    game.deal.par = game.score - above
    game.deal.save()
    page = end_screen(game).text
    assert (said in page, "\N{MINUS SIGN}" in page) == (True, False)


def test_an_address_is_offered_once_there_is_a_streak_to_protect(ann, bob, daily):
    for player, days in ((ann, 2), (bob, 1)):
        for day in range(days):
            result_on(days_ago(day + 1), player, cards=1)
    three_days, two_days = finish(ann, daily), finish(bob, daily)
    offered = ["Add an email" in end_screen(game).text for game in (three_days, two_days)]
    assert offered == [True, False]
    confirm_address(ann, "ann@example.org")
    assert "Add an email" not in end_screen(play.reload(three_days)).text


@pytest.mark.parametrize("name", ["ann", "W" * 24, "O'Neil", "مريم"])
def test_someone_with_nobody_has_a_leagues_link_after_one_press(daily, name):
    player = make_user(name)
    address = f"/games/{finish(player, daily).pk}/result/"
    tab = Tab(address, player).press("Start a league")
    league = League.objects.get(owner=player)
    assert f"/leagues/join/{league.invitation}/" in tab.text
    again = BeautifulSoup(tab.open(address).text, "html.parser")
    assert again.select_one(".start-league a")["href"] == league.get_absolute_url()


def test_the_end_screen_is_for_the_owner_of_an_ended_game(ann, bob, daily):
    path = f"/games/{start(ann, daily).pk}/result/"
    assert [signed_in(user).get(path).status_code for user in (ann, bob)] == [400, 403]


def test_a_loss_shows_the_move_to_learn_from_and_offers_it_again(ann):
    game = play_moves(start(ann, make_deal(cards=STOCK_CARDS)), [*["sa"] * 30, "resign"])
    turn, takeaway = turning_point(game, True), end_screen(game).select_one(".takeaway").text
    assert f"Card {turn.card_number} was the turning point" in takeaway
    assert turn.reason in takeaway
    assert (heading(game), main_buttons(game)) == ("No win was left", ["Try that move again"])


def test_the_main_button_is_share_on_a_daily_and_the_next_rung_on_a_level_deal(ann, bob, daily):
    assert main_buttons(finish(ann, make_deal(grade=1))) == ["Next: Classic, Easy"]
    assert main_buttons(finish(ann, daily)) == main_buttons(finish(bob, daily, 9)) == ["Share"]


def test_a_retry_is_set_against_other_players_only(ann, bob):
    deal = make_deal()
    finish(ann, deal, 0)
    retry = finish(ann, deal, 60)
    assert summary.percentile(DealBoard(deal), retry) is None
    finish(bob, deal)
    assert summary.percentile(DealBoard(deal), retry) == 0
