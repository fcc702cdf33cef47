"""What races and tournaments share, tried on both."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from game.contest_kinds import RACE, TOURNAMENT, Phase
from game.play import contests
from game.service.refusals import Refusal, TryAgain
from leaderboard.boards import feed
from leaderboard.contests import roster
from leaderboard.races import rooms
from tests.support.clients import signed_in
from tests.support.factories import make_deal, make_user
from tests.support.races import make_race_deal, make_room
from tests.support.threads import at_once
from tests.support.tournaments import HOUR, make_tournament

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


@pytest.fixture(params=[RACE, TOURNAMENT], ids=lambda kind: kind.name)
def kind(request):
    return request.param


@pytest.fixture
def contest(kind, ann):
    """Ann has made it, and it waits for others."""
    return make_room(ann) if kind is RACE else make_tournament(ann, wait=HOUR)


def press(player, contest, button):
    return signed_in(player).post(f"{contest.get_absolute_url()}{button}/", follow=True).text


def names(contest):
    return sorted(contest.roster.values_list("player__username", flat=True))


def with_window(contest, host):
    if contest.rules is RACE:
        make_race_deal()
        rooms.start(contest, host.pk)
    return contest.load(contest.pk)


def claim(kind, count=1):
    return contests.claim(kind, "peek", count, timezone.now(), timezone.now() + HOUR)


def add_to_pool(kind):
    return make_deal(kind.deal.name, "peek", opens_at=None, public_at=None)


def test_a_player_joins_once_and_can_leave_and_come_back(contest, bob):
    for button, others in (("join", ["bob"]), ("join", ["bob"]), ("leave", []), ("join", ["bob"])):
        press(bob, contest, button)
        assert names(contest) == ["ann", *others]


def test_a_guest_is_sent_to_sign_in_and_back(client, contest):
    address = contest.get_absolute_url()
    assert client.post(f"{address}join/").url.endswith(f"?next={address}")


@pytest.mark.parametrize("pk", ["A" * 16, "short", "%00"])
def test_an_unknown_one_is_not_found(kind, ann, pk):
    for answer in (
        signed_in(ann).get(f"/{kind.name}s/{pk}/"),
        signed_in(ann).post(f"/{kind.name}s/{pk}/join/"),
    ):
        assert (answer.status_code, f"no such {kind.name}" in answer.text) == (404, True)


def test_a_full_one_says_so_until_a_place_is_given_up(contest, ann, bob, django_user_model):
    crowd = django_user_model.objects.bulk_create(
        django_user_model(username=f"p{number}".replace("1", "x"))
        for number in range(contest.capacity - 1)
    )
    for each in crowd:
        contest.enrol(each.pk)
    said = {"race": "full: 8 can race", "tournament": "full: it has 1,000 players"}
    assert said[contest.rules.name] in press(bob, contest, "join")
    press(ann, contest, "leave")
    press(bob, contest, "join")
    assert "bob" in names(contest)


def test_of_many_who_join_at_once_none_gets_a_place_too_many(
    transactional_db, contest, monkeypatch
):
    monkeypatch.setattr(type(contest), "capacity", 4)

    def join(player):
        try:
            return roster.join(contest, player.pk)
        except Refusal as refusal:
            return refusal.code

    answers = at_once(*(partial(join, make_user(f"player{number}")) for number in range(6)))
    assert (answers.count("full"), len(names(contest))) == (3, 4)


def test_the_phase_follows_from_the_window(contest, ann, bob, time_machine):
    roster.join(contest, bob.pk)
    assert contest.phase is Phase.WAITING
    contest = with_window(contest, ann)
    (start, end), moment, phases = contest.window, timedelta(microseconds=1), []
    for now in (start - moment, start, end - moment, end):
        time_machine.move_to(now, tick=False)
        phases.append(contest.phase)
    assert phases == [contest.rules.before_start, Phase.RUNNING, Phase.RUNNING, Phase.FINISHED]


def test_nobody_leaves_after_the_start_or_joins_after_the_end(contest, ann, bob, time_machine):
    roster.join(contest, bob.pk)
    start, end = with_window(contest, ann).window
    reasons = contest.rules.wrong_phase
    time_machine.move_to(start)
    assert str(reasons[Phase.RUNNING]) in press(bob, contest, "leave")
    press(make_user("late"), contest, "join")
    time_machine.move_to(end)
    assert str(reasons[Phase.FINISHED]) in press(make_user("too late"), contest, "join")
    assert names(contest) == ["ann", "bob", *["late"] * (contest.rules is TOURNAMENT)]


def test_its_socket_hears_who_comes_and_goes(open_socket, contest, ann, bob, monkeypatch):
    monkeypatch.setattr(feed, "SECONDS_BETWEEN_UPDATES", 0.01)
    prefix = "/ws" if contest.rules is RACE else "/ws/boards"
    socket = open_socket(prefix + contest.get_absolute_url(), ann)

    def told():
        message = socket.receive()
        return message.get("entrants") or len(message["players"])

    assert told() == 1
    roster.join(contest, bob.pk)
    assert told() == 2
    roster.leave(contest, ann.pk)
    assert told() == 1
    roster.join(contest, ann.pk)
    assert told() == 2
    bob.delete()
    assert told() == 1


def test_a_short_pool_gives_nothing_and_asks_the_worker_for_what_is_missing(kind, requested_tasks):
    own = add_to_pool(kind)
    add_to_pool(TOURNAMENT if kind is RACE else RACE)
    with pytest.raises(TryAgain, match="being prepared"):
        claim(kind, 2)
    assert requested_tasks == [(kind.minting, "peek", "2")]
    assert list(contests.pool(kind, "peek")) == [own]


def test_simultaneous_claims_share_no_deal_and_have_the_pool_topped_up(
    transactional_db, kind, requested_tasks
):
    fresh = {add_to_pool(kind) for _ in range(2)}
    assert {deal for [deal] in at_once(*[partial(claim, kind)] * 2)} == fresh
    assert requested_tasks == [(kind.minting,)] * 2
