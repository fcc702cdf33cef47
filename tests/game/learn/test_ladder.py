import pytest
from django.utils import timezone

from game import guests, modes, play
from game.learn.ladder import Best, Ladder
from game.models import Game
from game.service.viewer import Viewer
from tests.support.factories import finish, make_daily, make_deal, play_moves, start
from tests.support.results import days_ago, result

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

RUNGS = Ladder(Viewer()).rungs


@pytest.fixture
def me(ann):
    return Viewer(ann.pk)


def medals(viewer):
    return {rung.title: rung.best for rung in Ladder(viewer).rungs if rung.won}


def win(viewer, deal, mode=modes.LEVEL):
    return play_moves(play.start(viewer, deal, mode), deal.solution)


def climb(viewer, rungs, best=Best.WON):
    """Stores a win on each rung without playing it."""
    for rung in rungs:
        deal = make_deal(level=rung.level, grade=rung.grade, par=800)
        Game.objects.filter(pk=play.start_level(viewer, deal).pk).update(
            status="won",
            ended_at=timezone.now(),
            hint_count=int(best < Best.WITHOUT_HINTS),
            score=800 if best >= Best.PAR else 799,
        )


def test_it_runs_from_classics_gentle_to_experts_fiendish():
    titles = [rung.title for rung in RUNGS]
    assert titles[:2] + titles[4:6] + titles[-1:] == [
        "Classic, Gentle",
        "Classic, Easy",
        "Classic, Fiendish",
        "Peek, Gentle",
        "Expert, Fiendish",
    ]
    assert Ladder(Viewer()).next == RUNGS[0]


def test_a_rung_shows_its_best_win_and_nobody_elses(ann, bob, me, django_assert_num_queries):
    result(ann, make_deal(grade=1, par=0), cards=48, hint=True)
    finish(ann, make_deal(grade=2, par=1000))
    finish(ann, make_deal(grade=3, par=0))
    result(ann, make_deal(grade=3), cards=48, hint=True)
    finish(ann, make_deal(grade=4, par=0), 40)
    start(ann, make_deal(grade=4))
    finish(bob, make_deal(grade=5))
    with django_assert_num_queries(1):
        assert medals(me) == {
            "Classic, Gentle": Best.WON,
            "Classic, Easy": Best.WITHOUT_HINTS,
            "Classic, Medium": Best.PAR,
        }


def coached(me, deal):
    win(me, deal, modes.COACHED)


def second_try(me, deal):
    play_moves(play.start_fork(me, deal, deal.solution[:9]), deal.solution[9:])


def after_a_look(me, deal):
    play.note_stock_shown(me, deal)
    win(me, deal)


def after_a_loss(me, deal):
    play_moves(play.start_level(me, deal), ["resign"])
    win(me, deal)


@pytest.mark.parametrize("helped", [coached, second_try, after_a_look, after_a_loss])
def test_a_helped_win_earns_only_the_first_medal(me, helped):
    helped(me, make_deal(par=0))
    assert medals(me) == {"Classic, Medium": Best.WON}


def test_playing_a_deal_again_takes_no_medal_away(me):
    win(me, deal := make_deal(par=0))
    coached(me, deal)
    assert medals(me) == {"Classic, Medium": Best.PAR}


def test_the_archive_earns_every_medal_only_at_the_first_try(me):
    once, twice = (make_daily(days_ago(grade + 2), grade=grade, par=0) for grade in (1, 2))
    play_moves(play.start(me, twice, modes.ARCHIVE), ["resign"])
    for deal in (once, twice):
        win(me, deal, modes.ARCHIVE)
    assert medals(me) == {"Classic, Gentle": Best.PAR, "Classic, Easy": Best.WON}


def test_a_daily_counts_until_it_is_taken_off_and_skips_no_rungs(ann, me):
    game = finish(ann, make_daily(grade=5, par=0))
    assert medals(me) == {"Classic, Fiendish": Best.PAR}
    assert Ladder(me).next == RUNGS[0]
    play.take_off(game)
    assert medals(me) == {}


def test_a_guest_climbs_and_keeps_it_in_an_account(me):
    win(guest := Viewer(guest="someone"), make_deal(grade=1, par=0))
    assert medals(guest) == {"Classic, Gentle": Best.PAR}
    assert medals(Viewer(guest="another")) == medals(Viewer()) == {}
    guests.adopt(guest, me)
    assert medals(me) == {"Classic, Gentle": Best.PAR}


@pytest.mark.parametrize(
    ("climbed", "following"),
    [
        ([0], "Classic, Easy"),
        ([0, 1, 2, 3, 4], "Peek, Gentle"),
        ([0, 11], "Expert, Medium"),
        ([11, 0], "Classic, Easy"),
        ([1, 2, 0], "Classic, Hard"),
        ([0, 14], "Classic, Easy"),
    ],
)
def test_next_is_the_first_rung_not_won_above_the_last_one_climbed(me, climbed, following):
    climb(me, [RUNGS[at] for at in climbed])
    assert Ladder(me).next.title == following


def test_after_every_rung_come_the_missing_medals_and_then_the_top(me):
    climb(me, RUNGS[:1], Best.WITHOUT_HINTS)
    climb(me, RUNGS[1:2] + RUNGS[3:], Best.PAR)
    climb(me, RUNGS[2:3])
    assert Ladder(me).next.title == "Classic, Medium"
    climb(me, RUNGS[2:3], Best.PAR)
    assert Ladder(me).next.title == "Classic, Gentle"
    climb(me, RUNGS[:1], Best.PAR)
    assert (Ladder(me).medals, Ladder(me).next.title) == (45, "Expert, Fiendish")
