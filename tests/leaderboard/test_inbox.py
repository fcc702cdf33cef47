import re
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import changes
from game import play
from game.deals.weeks import Week
from game.models import Game
from game.service.viewer import Viewer
from leaderboard.boards.periods import Period, Span
from leaderboard.contests import roster
from leaderboard.inbox import challenge_answers, news
from leaderboard.inbox.models import Answer
from leaderboard.leagues import membership, owning
from leaderboard.leagues.tables import Tables
from leaderboard.races import rooms
from leaderboard.tournaments import scheduling
from tests.support.accounts import exported
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_user, play_moves, start
from tests.support.races import game_of, running_race
from tests.support.results import noon_of, result_on
from tests.support.tournaments import HOUR, begin, let_pass, make_tournament, make_weekly

pytestmark = pytest.mark.usefixtures("requested_tasks")

MONDAY = date(2027, 1, 4)
WEEK_CLOSES = datetime(2027, 1, 11, 2, tzinfo=UTC)


def inbox_of(player):
    """Each line's heading. Every link must open for its reader."""
    client = signed_in(player)
    page = client.get("/inbox/").text.partition("<main")[2]
    lines = re.findall(r'<a href="([^"]+)">\s*<span>(.*?)<small>', page, re.DOTALL)
    assert {client.get(link).status_code for link, _ in lines} <= {200}
    return [" ".join(strip_tags(words).split()) for _, words in lines]


def take_up(challenge, client):
    client.get(f"/challenges/{challenge.pk}/")
    begun = client.post("/games/new/", {"mode": "practice", "number": challenge.deal.number})
    return Game.objects.get(pk=begun.url.split("/")[-2])


def end(game, moves=0):
    return play_moves(game, [*game.deal.solution[:moves], "resign"])


@pytest.fixture
def challenge(ann):
    return finish(ann, make_deal(), 40)


@pytest.mark.parametrize(
    ("moves", "verdict"), [(55, "beat"), (40, "matched"), (0, "fell short of")]
)
def test_a_challenger_hears_how_the_first_attempt_went(ann, bob, challenge, moves, verdict):
    game = take_up(challenge, signed_in(bob))
    assert inbox_of(ann) == []
    assert game.pk not in str(exported(ann))
    end(game, moves)
    end(take_up(challenge, signed_in(bob)), 50)
    assert inbox_of(ann) == [f"bob {verdict} your challenge"]
    assert inbox_of(bob) == []
    for player in (ann, bob):
        assert exported(player)["inbox"]["answers"][0]["game"] == game.pk


def test_a_guests_answer_takes_the_name_of_their_account(ann, bob, challenge):
    guest = Client()
    end(take_up(challenge, guest))
    assert inbox_of(ann) == ["A guest fell short of your challenge"]
    guest.force_login(bob)
    assert inbox_of(ann) == ["bob fell short of your challenge"]


def test_an_abandoned_answer_is_told_at_its_deadline_and_shown_for_a_month(ann, bob, challenge):
    game = take_up(challenge, signed_in(bob))
    with time_machine.travel(game.deadline + HOUR) as clock:
        assert inbox_of(ann) == ["bob fell short of your challenge"]
        clock.shift(news.ANSWERS_SHOWN_FOR)
        assert inbox_of(ann) == []


def test_a_game_begun_elsewhere_answers_when_it_is_shown_the_verdict(ann, bob, challenge):
    client = signed_in(bob)
    client.get(f"/challenges/{challenge.pk}/")
    game = end(start(bob, challenge.deal))
    for _ in range(2):
        client.get(f"/games/{game.pk}/result/")
    assert inbox_of(ann) == ["bob fell short of your challenge"]


def test_neither_a_stranger_on_the_deal_nor_the_challenger_answers(ann, bob, challenge):
    finish(bob, challenge.deal, 5)
    end(take_up(challenge, signed_in(ann)))
    signed_out = Client()
    end(take_up(challenge, signed_out))
    signed_out.force_login(ann)
    assert inbox_of(ann) == []


@pytest.mark.parametrize("remove", [changes.delete, changes.ban])
def test_an_answer_goes_with_its_player(ann, bob, challenge, remove):
    end(take_up(challenge, signed_in(bob)))
    remove(bob)
    assert inbox_of(ann) == []
    changes.delete(ann)
    assert not Answer.objects.exists()


def test_one_challenge_cannot_fill_the_inbox(ann, challenge, monkeypatch):
    monkeypatch.setattr(challenge_answers, "MOST_A_CHALLENGE", 2)
    for _ in range(3):
        end(take_up(challenge, Client()))
    assert len(inbox_of(ann)) == 2


def test_the_home_page_counts_what_is_new_until_the_inbox_is_opened(ann, bob, challenge, daily):
    client, slow = signed_in(ann), take_up(challenge, signed_in(bob))
    assert "Inbox" not in client.get("/").text
    end(take_up(challenge, Client()))
    assert "1 new" in client.get("/").text
    assert [client.get("/inbox/").text.count("<b>New</b>") for _ in range(2)] == [1, 0]
    assert "Inbox" not in client.get("/").text
    end(slow)
    assert "1 new" in client.get("/").text


def test_a_rematch_is_shown_to_those_it_waits_for(ann, bob):
    cy, stranger = make_user("cy"), make_user("stranger")
    race = running_race(ann, bob, cy)
    end(game_of(ann, race))
    rematch, waiting = rooms.rematch(race, ann.pk), ["A rematch is waiting for you"]
    assert [inbox_of(each) for each in (ann, bob, cy, stranger)] == [[], waiting, waiting, []]
    rooms.join(rematch, bob.pk)
    assert inbox_of(bob) == []
    rooms.remove(rematch, bob.pk, by=ann.pk)
    assert inbox_of(bob) == []
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert inbox_of(cy) == []
    rooms.remove(rematch, ann.pk, by=ann.pk)
    assert inbox_of(cy) == []


def test_a_tournament_is_on_for_its_players_until_they_begin(ann, bob):
    league, cy = owning.create(ann, "Club"), make_user("cy")
    membership.join(league.invitation, bob)
    cup = make_tournament(ann, wait=HOUR, name="<b>Cup</b>", league=league)
    assert inbox_of(bob) == []
    let_pass(cup, HOUR)
    is_on = ["&lt;b&gt;Cup&lt;/b&gt; is on"]
    assert [inbox_of(each) for each in (ann, bob, cy)] == [is_on, is_on, []]
    begin(ann, cup)
    membership.leave(league.pk, bob)
    assert [inbox_of(each) for each in (ann, bob)] == [[], []]


def test_a_tournament_is_on_for_an_organiser_who_does_not_play(ann):
    roster.leave(cup := make_tournament(ann, wait=HOUR), ann.pk)
    let_pass(cup, HOUR)
    assert inbox_of(ann) == ["Cup is on"]


def test_a_tournament_that_is_over_or_called_off_is_not_on(ann):
    over, cancelled = make_tournament(ann), make_tournament(ann)
    assert len(inbox_of(ann)) == 2
    let_pass(over, HOUR)
    scheduling.cancel(cancelled, ann)
    assert inbox_of(ann) == []


def test_the_weekly_is_on_for_those_who_played_the_one_before(ann, bob):
    with noon_of(MONDAY) as clock:
        begin(ann, make_weekly())
        make_weekly(Week.ahead()[1])
        assert inbox_of(ann) == []
        clock.shift(timedelta(weeks=1))
        assert [inbox_of(ann), inbox_of(bob)] == [["Week 2 tournament is on"], []]


def test_a_weeks_winners_are_those_of_each_leagues_table(ann, bob):
    cy, late = make_user("cy"), make_user("late")
    with noon_of(MONDAY):
        club, pair = owning.create(ann, "Club"), owning.create(ann, "Pair")
        owning.create(make_user("idle"), "Idle")
        for league, player in ((club, bob), (club, cy), (pair, cy)):
            membership.join(league.invitation, player)
    scores = ((ann, 2), (bob, 5), (cy, 2), (late, 9))
    games = {player: result_on(MONDAY, player, cards) for player, cards in scores}
    with time_machine.travel(WEEK_CLOSES - HOUR) as clock:
        membership.join(club.invitation, late)
        membership.leave(club.pk, bob)
        assert inbox_of(ann) == []
        clock.shift(HOUR)
        assert sorted(inbox_of(ann)) == [
            "You and 1 other won the week in Pair",
            "bob won the week in Club",
        ]
        assert inbox_of(bob) == inbox_of(late) == []
        for change in (lambda: play.take_off(games[bob]), lambda: changes.ban(cy)):
            change()
            items = news.items_for(ann)
            assert len(items) == 2
            for won in (item.about for item in items):
                [table] = Tables(won.league).winners(Viewer(), Period.around(MONDAY, Span.WEEK))
                assert (won.winners, won.score) == (table.players, table.score)
        clock.shift(timedelta(days=6, hours=23))
        assert len(inbox_of(ann)) == 2
        clock.shift(HOUR)
        assert inbox_of(ann) == []
