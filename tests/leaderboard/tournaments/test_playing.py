import pytest
from django.db import IntegrityError, transaction

from game import access, play
from game.contest_kinds import Phase
from game.engine import Level
from game.models import Game
from game.service.refusals import Refusal
from game.service.viewer import Viewer
from leaderboard.tournaments import models, rounds
from leaderboard.tournaments.boards import TournamentBoard
from tests.support.clients import signed_in
from tests.support.factories import make_user, play_moves
from tests.support.results import assert_boards_equal_the_recount, line_to, listed
from tests.support.threads import at_once
from tests.support.tournaments import (
    HOUR,
    begin,
    close,
    deal_of,
    let_pass,
    make_tournament,
    score,
    standings_of,
)

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def press(player, tournament, button):
    return signed_in(player).post(f"{tournament.get_absolute_url()}{button}/", follow=True)


@pytest.mark.parametrize("level", Level)
def test_scores_add_up_and_feed_no_other_board(client, ann, bob, level):
    tournament = make_tournament(ann, deals=3, level=level)
    anns = [score(ann, tournament, number, cards) for number, cards in ((3, 48), (1, 5))]
    bobs = score(bob, tournament, 2, cards=9)
    play_moves(begin(bob, tournament, 1), line_to(deal_of(tournament), 30))

    total = sum(game.score for game in anns)
    assert standings_of(tournament) == [(1, "ann", total), (2, "bob", bobs.score)]
    first = client.get(f"{tournament.get_absolute_url()}sync/").json()["entries"][0]
    assert first["scores"] == [anns[1].score, None, anns[0].score]
    assert first["detail"] == f"{anns[1].score} + {anns[0].score} in 2 of 3 deals"
    assert listed(client, "all") == []
    assert_boards_equal_the_recount()


def test_each_deal_has_its_own_start_and_one_attempt(ann, bob):
    tournament = make_tournament(ann)
    press(bob, tournament, "join")
    assert not Game.objects.exists()
    table = press(bob, tournament, "2/start")
    game = Game.objects.get()
    assert (game.deal, game.deadline) == (deal_of(tournament, 2), tournament.ends_at)
    assert "Deal 2 of 2" in table.text
    assert "Continue deal 2" in signed_in(bob).get(tournament.get_absolute_url()).text

    play_moves(game, ["resign"])
    assert "Start deal 1" in signed_in(bob).get(f"/games/{game.pk}/result/").text
    assert press(bob, tournament, "2/start").redirect_chain == table.redirect_chain
    # Taking a result off unranks it, and must not make room for another.
    play.take_off(game)
    with pytest.raises(IntegrityError), transaction.atomic():
        Game.objects.create(player=bob, deal=game.deal, mode=game.mode, deadline=game.deadline)


def test_there_are_no_hints(ann):
    game = begin(ann, make_tournament(ann))
    hint = {"type": "hint", "v": 0}
    answer = signed_in(ann).post(f"/api/v1/games/{game.pk}/messages", hint, "application/json")
    assert answer.json()["code"] == "no_hints"


def test_finishing_one_deal_opens_no_other(ann, bob):
    tournament = make_tournament(ann)
    first, second = (score(ann, tournament, number) for number in (1, 2))
    score(bob, tournament, 1, cards=0)
    client = signed_in(bob)
    assert client.get(f"/games/{first.pk}/replay/").status_code == 200
    assert client.get(f"/games/{second.pk}/replay/").status_code == 403
    card = client.get(f"{tournament.get_absolute_url()}players/{ann.pk}/").text
    assert (f"/games/{first.pk}/compare/" in card, second.pk in card) == (True, False)


def test_it_stays_open_and_guarded_although_everyone_so_far_has_finished(ann, bob):
    tournament = make_tournament(ann, deals=1)
    score(ann, tournament, cards=3)
    play.expire_overdue(Game.objects.all())
    board = TournamentBoard(tournament)
    assert (board.phase, board.podium(Viewer())) == (Phase.RUNNING, [])
    assert not access.may_see_stock(Viewer(bob.pk), deal_of(tournament))

    score(bob, tournament)
    close(tournament)
    assert [name for _, name, _ in standings_of(tournament)] == ["bob", "ann"]
    assert access.may_see_stock(Viewer(), deal_of(tournament))


def test_nothing_starts_outside_the_window(ann, bob):
    tournament = make_tournament(ann, wait=HOUR)
    assert "You are in" in signed_in(ann).get(tournament.get_absolute_url()).text
    assert "has not begun" in press(ann, tournament, "1/start").text
    let_pass(tournament, HOUR)
    assert "no such deal" in press(ann, tournament, "3/start").text
    close(tournament)
    assert "This tournament is over" in press(bob, tournament, "1/start").text
    assert (Game.objects.count(), tournament.entrants.count()) == (0, 1)


def test_a_game_cut_short_counts_with_its_score_before_the_podium_is_shown(client, ann, bob):
    tournament = make_tournament(ann, deals=1)
    score(ann, tournament, cards=2)
    cut_short = play_moves(begin(bob, tournament), line_to(deal_of(tournament), 20))
    let_pass(tournament, HOUR)
    page = client.get(tournament.get_absolute_url()).text
    assert ("being counted" in page, "The podium" in page) == (True, False)

    play.expire_overdue(Game.objects.all())
    assert standings_of(tournament)[0] == (1, "bob", cut_short.score)
    assert "The podium" in client.get(tournament.get_absolute_url()).text
    assert_boards_equal_the_recount()


@pytest.mark.parametrize(
    ("cards", "steps"),
    [
        ([4, 3, 2, 1], [(1, "p0", 0), (2, "p1", 0), (3, "p2", 0)]),
        ([4, 4, 2, 2], [(1, "p0 p1", 0), (3, "p2 p3", 0)]),
        ([2, 4, 2, 2, 2, 2, 1], [(1, "p1", 0), (2, "p0 p2 p3", 2)]),
        ([1, 0], [(1, "p0", 0)]),
    ],
)
def test_equal_totals_share_a_step_of_the_podium(ann, cards, steps):
    tournament = make_tournament(ann, deals=1)
    for number, played in enumerate(cards):
        score(make_user(f"p{number}"), tournament, cards=played)
    close(tournament)
    podium = TournamentBoard(tournament).podium(Viewer())
    assert [(s.rank, " ".join(p.username for p in s.named), s.others) for s in podium] == steps


def test_a_result_taken_off_leaves_the_total_and_comes_back(ann):
    tournament = make_tournament(ann)
    first, second = score(ann, tournament, 1), score(ann, tournament, 2, cards=4)
    play.take_off(first)
    assert standings_of(tournament) == [(1, "ann", second.score)]
    assert_boards_equal_the_recount()
    play.put_back(first)
    assert standings_of(tournament) == [(1, "ann", first.score + second.score)]


def test_only_those_with_a_place_start_in_a_full_tournament(ann, bob, monkeypatch):
    monkeypatch.setattr(models.Tournament, "capacity", 1)
    tournament = make_tournament(ann)
    assert "This tournament is full" in press(bob, tournament, "1/start").text
    assert begin(ann, tournament) == Game.objects.get()


def test_simultaneous_starts_take_the_last_place_once_and_make_one_game(
    transactional_db, ann, bob, monkeypatch
):
    monkeypatch.setattr(models.Tournament, "capacity", 2)
    tournament = make_tournament(ann)

    def start_as(player):
        try:
            return rounds.start(tournament, 1, player.pk).pk
        except Refusal as refusal:
            return refusal.code

    rivals = [bob, make_user("cy")] * 2
    answers = at_once(*(lambda each=each: start_as(each) for each in rivals))
    assert sorted(answers) == sorted([Game.objects.get().pk, "full"] * 2)


def test_two_deals_that_end_together_both_reach_the_total(transactional_db, ann):
    tournament = make_tournament(ann)
    games = [begin(ann, tournament, number) for number in (1, 2)]
    games = [play_moves(game, line_to(game.deal, 5)) for game in games]
    at_once(*(lambda game=game: play.move(game, game.v, "resign") for game in games))
    assert standings_of(tournament) == [(1, "ann", sum(game.score for game in games))]
