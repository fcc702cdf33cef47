"""Replay pages, forks, comparisons and the field."""

import pytest

from game import play
from game.engine import STOCK_CARDS
from game.models import Game, Loss
from game.service import limits
from game.service.viewer import Viewer
from game.study import field
from game.study.comparisons import comparison
from solver_tasks import tasks
from tests.support.clients import signed_in
from tests.support.factories import (
    finish,
    make_daily,
    make_deal,
    make_house_game,
    make_user,
    play_moves,
    start,
)
from tests.support.studied_games import blundered_game, work_off_reviews

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


@pytest.fixture
def ordered():
    """A deal whose stock is the foundations' sequences in turn: 2, 3, 4, 5 and so on."""
    return make_deal(cards=STOCK_CARDS, solution=[f"s{n}" for n in "1234" for _ in range(12)])


def played(user, deal, moves):
    return play_moves(start(user, deal), moves.split())


def fork(client, game, **fields):
    response = client.post(f"/games/{game.pk}/fork/", fields)
    assert response.status_code == 302, response.content
    return Game.objects.get(pk=response.url.split("/")[2])


@pytest.mark.parametrize("number", ["5", "-1", "x", "", "1.5", "²", "9" * 5000])
def test_a_move_number_out_of_range_is_refused_with_the_range(number, client, ann, ordered):
    game = finish(ann, ordered, 3)
    for response in (
        client.get(f"/games/{game.pk}/replay/", {"move": number}),
        client.post(f"/games/{game.pk}/fork/", {"move": number}),
        client.get(f"/games/{game.pk}/compare/{game.pk}/", {"card": number}),
    ):
        assert response.status_code == 400
        assert b"from 0 to 4" in response.content


def test_a_name_stays_text(client, ordered):
    game = finish(make_user("</script><b>"), ordered)
    for page in ("replay/", "compare/", f"compare/{game.pk}/"):
        assert b"</script><b>" not in client.get(f"/games/{game.pk}/{page}").content


def test_a_fork_begins_at_the_position_without_the_undone_moves(ann, bob, ordered):
    game = played(ann, ordered, "sa a1 undo sb a1 b1 resign")
    forked = fork(signed_in(bob), game, move=5)
    assert (forked.player, forked.ranked, forked.v) == (bob, False, 0)
    assert (forked.opening, forked.score, forked.home) == (["sa", "sb", "a1"], 10, 5)
    assert play_moves(forked, ["undo"]).position.layout.piles == ("2", "3", "", "")


def test_winning_a_fork_touches_neither_the_board_nor_the_game(ann, daily):
    client, game = signed_in(ann), finish(ann, daily, 10)
    board = client.get("/api/v1/leaderboards/daily/today").json()
    stored = Game.objects.values().get(pk=game.pk)
    assert play_moves(fork(client, game, move=10), daily.solution[10:]).status == "won"
    assert client.get("/api/v1/leaderboards/daily/today").json() == board
    assert Game.objects.values().get(pk=game.pk) == stored
    assert field.field_of(daily).wins == 0


def test_forks_count_as_new_games(client, ann, ordered, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", limits.Rate("new games", 0, "hour"))
    for source in (f"games/{finish(ann, ordered).pk}", "deals/level/classic/1/solution"):
        assert client.post(f"/{source}/fork/", {"move": 1}).status_code == 429


def test_a_double_click_makes_one_fork(client, ann, ordered):
    game = finish(ann, ordered)
    first = fork(client, game, move=4)
    assert fork(client, game, move=4) == first
    assert fork(client, game, move=5) != first


def test_a_resigned_game_can_be_taken_up_at_its_end_but_a_won_one_cannot(client, ann, bob, ordered):
    assert fork(client, finish(ann, ordered, 2), move=3).opening == ["s1", "s1"]
    response = client.post(f"/games/{finish(bob, ordered).pk}/fork/", {"move": 48})
    assert response.status_code == 400
    assert b"Nothing is left to play" in response.content


def test_the_solvers_lines_can_be_taken_over(client, ann):
    game, number = blundered_game(ann)
    client.post(f"/deals/level/classic/{game.deal.number}/solution/fork/", {"move": 5})
    assert Game.objects.get(mode="fork").opening == game.deal.solution[:5]

    fields = {"move": number + 6, "line": "rescue"}
    assert client.post(f"/games/{game.pk}/fork/", fields).status_code == 404
    client.get(f"/api/v1/games/{game.pk}/review")
    work_off_reviews()
    point = client.get(f"/api/v1/games/{game.pk}/review").json()["no_return"]
    line = [*game.moves[: point["after"]], *point["line"]]
    assert play_moves(fork(client, game, **fields), line[number + 6 :]).status == "won"
    assert client.get(f"/games/{game.pk}/replay/", fields).context["rescue"] == point


def test_a_page_forks_the_line_that_it_showed_whatever_is_stored_by_now(client, ann, ordered):
    game = finish(ann, ordered, 3)
    assert fork(client, game, line="rescue", move=2, moves="sd d1").opening == ["sd", "d1"]
    for moves in ("sd d2", "sd zz", "resign sa", "sd " + "d1 undo " * 50):
        assert client.post(f"/games/{game.pk}/fork/", {"moves": moves}).status_code == 400


def test_compared_games_keep_in_step_by_stock_card(ann, bob, ordered):
    games = played(ann, ordered, "sa a1 undo a1 s1 s1 resign"), played(bob, ordered, "s1 resign")
    assert comparison(Viewer(), *games)["steps"] == [[0, 0], [1, 1], [5, 2], [6, 2], [7, 2]]


def test_games_of_different_deals_are_not_compared(client, ann):
    first, second = finish(ann, make_deal()), finish(ann, make_deal())
    assert client.get(f"/games/{first.pk}/compare/{second.pk}/").status_code == 400


def test_one_can_compare_with_mine_the_winner_the_house_or_a_name(ann, bob, daily):
    mine, theirs, house = finish(ann, daily, 2), finish(bob, daily, 5), make_house_game(daily)
    winner = finish(make_user("Émile"), daily)
    client, choose = signed_in(ann), f"/games/{theirs.pk}/compare/"
    offered = client.get(choose).context
    assert (offered["own"], offered["best"][0], offered["house"]) == ([mine], winner, [house])
    assert client.get(choose + "?mine").url == f"{choose}{mine.pk}/"
    assert client.get(choose, {"player": " émile "}).url == f"{choose}{winner.pk}/"
    for nobody in ("nobody", "\0", "%"):
        assert b"No other finished game" in client.get(choose, {"player": nobody}).content


def test_compare_with_mine_says_so_when_there_is_none(client, ann, ordered):
    response = client.get(f"/games/{finish(ann, ordered).pk}/compare/?mine")
    assert b"You have no finished game on this deal" in response.content


def test_the_field_counts_ended_ranked_games_card_by_card(ann, bob, ordered):
    played(ann, ordered, "s1 sa a1 undo s2 resign")
    played(bob, ordered, "sa sb resign")
    played(ann, ordered, "sd resign")
    played(make_user("unfinished"), ordered, "sd")
    make_house_game(ordered)
    cards = field.field_of(ordered).cards
    assert [(card.home, card.parked) for card in cards[:4]] == [(1, 1), (0, 2), (1, 0), (0, 0)]


def test_the_field_page_has_only_the_cards_that_split_it_most(ann, ordered):
    for number, moves in enumerate(("s1 s1 s1 s1 s1", "s1 s1 s1 s1 sa", "s1 s1 sa sa sa")):
        played(make_user(f"player{number}"), ordered, f"{moves} resign")
    played(ann, ordered, "s1 sa a1 sb resign")
    page = signed_in(ann).get("/deals/level/classic/1/field/").context
    shown = [(card.number, card.home_percent, own and own.move) for card, own in page["split"]]
    assert shown == [(2, 75, "sa"), (3, 50, "sb"), (4, 67, None)]


def test_a_loss_is_traced_to_the_card_that_locked_or_ended_it(
    ann, bob, requested_tasks, monkeypatch
):
    game, number = blundered_game(ann, make_daily)
    deal = game.deal
    fatal = deal.first_position().play_all(game.moves[:number]).placed
    play_moves(start(bob, deal), ["sa", "resign"])
    finish(make_user("winner"), deal)
    request = (field.FIND_LOSSES, str(deal.pk))
    assert [field.field_of(deal).losses_untraced for _ in range(3)] == [2, 2, 2]
    assert requested_tasks == [request]

    monkeypatch.setattr(tasks, "LOSSES_A_BATCH", 1)
    while requested_tasks:
        tasks.find_losses(requested_tasks.pop()[1])
    traced = field.field_of(deal)
    assert [(card.number, card.losses) for card in traced.worst_cards] == [(2, 1), (fatal, 1)]
    assert (traced.games, traced.wins, traced.losses_untraced) == (3, 1, 0)


def test_a_very_large_field_is_sampled(monkeypatch, ordered):
    monkeypatch.setattr(field, "SAMPLE_SIZE", 2)
    for number in range(3):
        finish(make_user(f"player{number}"), ordered, 1)
    tasks.find_losses(str(ordered.pk))
    sampled = field.field_of(ordered)
    assert (sampled.is_sample, sampled.games, sampled.losses_untraced) == (True, 2, 0)
    assert Loss.objects.count() == 2


def test_the_field_does_not_read_a_game_of_endless_undos(ann, bob, ordered):
    played(ann, ordered, "sa " + "a1 undo " * (field.LONGEST_LOG // 2) + "resign")
    played(bob, ordered, "sa a1 undo resign")
    assert field.field_of(ordered).games == 1


def test_a_fork_can_be_replayed_and_forked_again(ann, ordered):
    ended = play_moves(play.start_fork(Viewer(ann.pk), ordered, ["sa", "a1"]), ["undo", "resign"])
    client = signed_in(ann)
    assert client.get(f"/games/{ended.pk}/replay/?move=4").status_code == 200
    assert fork(client, ended, move=3).opening == ["sa"]


def test_a_fork_keeps_the_marks_as_they_stood(client, ann, ordered):
    game = play_moves(play.move(start(ann, ordered), 0, "sa", 1).game, ["sb"])
    game = play_moves(play.mark_card(game, 2, [0, 0], 3).game, ["resign"])
    assert [fork(client, game, move=made).marks[0] for made in (1, 2)] == [(1,), (3,)]


def test_a_fork_along_a_winning_line_keeps_the_marks_that_still_fit(client, ann, ordered):
    """The 2 is parked for +1 and the 4 for +2. The 4's mark changes only later in the game."""
    game = play.move(start(ann, ordered), 0, "sa", 1).game
    game = play.move(play_moves(game, ["sb"]), 2, "sc", 2).game
    game = play.mark_card(play_moves(game, ["sd"]), 4, [2, 0], 1).game
    game = play_moves(game, ["resign"])
    assert fork(client, game, moves="sa sb sc sb").marks == ((1,), (None, None), (2,), ())
    assert fork(client, game, moves="sa sb sc sb a1").marks[2] == (2,)


def test_a_fork_along_a_winning_line_drops_a_mark_whose_place_is_taken(client, ann, ordered):
    game = play.move(play_moves(start(ann, ordered), ["s1", "s1"]), 2, "sa", 1).game
    game = play_moves(game, ["sa", "resign"])
    until_the_next_four = "s1 s1 sa" + " sb" * 9
    assert fork(client, game, moves=until_the_next_four).marks[0] == (1,)
    assert fork(client, game, moves=f"{until_the_next_four} s1").marks[0] == (None,)
