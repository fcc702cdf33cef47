from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from game.models import Deal, Game
from game.play import contests
from game.service.refusals import NotFound
from leaderboard.contests import roster
from leaderboard.leagues import membership, owning
from leaderboard.tournaments import scheduling
from leaderboard.tournaments.models import Tournament
from tests.support.clients import signed_in
from tests.support.tournaments import HOUR, begin, close, deal_of, fill_pool, make_tournament

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NEW = "/tournaments/new/"
TERMS = {"name": "Tea & <Cup>", "level": "classic", "deals": 2, "minutes": 60}
# London's clocks go forward at 01:00 UTC on the 28th.
NOW = datetime(2027, 3, 26, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _clock():
    with time_machine.travel(NOW, tick=False):
        yield


def pool():
    return set(contests.pool(Tournament.rules, "classic"))


@pytest.mark.parametrize(
    ("level", "deals", "minutes"), [("classic", 1, 10), ("peek", 2, 60), ("expert", 7, 7 * 24 * 60)]
)
def test_a_player_holds_a_tournament_that_starts_now(ann, level, deals, minutes):
    fresh = fill_pool(deals, level)
    terms = TERMS | {"level": level, "deals": deals, "minutes": minutes}
    page = signed_in(ann).post(NEW, terms, follow=True).text

    tournament = Tournament.objects.get()
    assert "Tea &amp; &lt;Cup&gt;" in page
    assert "Start deal 1" in page
    assert f"http://testserver/tournaments/{tournament.pk}/" in page
    assert [each.deal for each in tournament.rounds.all()] == fresh
    windows = Deal.objects.values_list("level", "opens_at", "public_at")
    assert set(windows) == {(level, NOW, NOW + timedelta(minutes=minutes))}


def test_the_start_is_read_in_the_organisers_zone_and_the_length_in_real_hours(ann):
    fill_pool(2)
    terms = {"starts_at": "2027-03-27T20:00", "zone": "Europe/Berlin", "minutes": 1440}
    signed_in(ann).post(NEW, TERMS | terms)
    start = datetime(2027, 3, 27, 19, tzinfo=UTC)
    tournament = Tournament.objects.get()
    assert (tournament.starts_at, tournament.ends_at) == (start, start + 24 * HOUR)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"starts_at": "2027-03-26T11:50"}, "That time has passed"),
        ({"starts_at": "0001-01-01T00:00", "zone": "Asia/Tokyo"}, "That time has passed"),
        ({"starts_at": "9999-12-31T23:59", "zone": "America/Lima"}, "in the next 60 days"),
        ({"starts_at": "2027-03-28T01:30", "zone": "Europe/London"}, "The clocks change"),
        ({"starts_at": "2027-03-27T10:00", "zone": "Mars/Olympus"}, "time zone is unknown"),
        ({"starts_at": "soon"}, "Give a date and a time"),
        *(({"deals": deals}, "has 1 to 7 deals") for deals in (0, 8, "many", "")),
        *(({"minutes": minutes}, "ten minutes to a week") for minutes in (9, 10081, 10**30)),
        ({"level": "impossible"}, "Choose a level"),
        ({"name": " "}, "This field is required"),
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"name": "admin"}, "That name is reserved"),
        ({"deals": 3}, "Fresh deals are being prepared"),
    ],
)
def test_bad_terms_are_refused_with_the_reason_and_what_was_typed(ann, fault, message):
    fresh = set(fill_pool(2))
    response = signed_in(ann).post(NEW, TERMS | fault)
    assert message in response.text
    assert "name" in fault or "Tea &amp; &lt;Cup&gt;" in response.text
    assert (Tournament.objects.count(), pool()) == (0, fresh)


def test_a_guest_is_asked_to_sign_in(client):
    assert client.post(NEW, TERMS).url == f"/accounts/login/?next={NEW}"


def test_one_account_cannot_use_up_the_deals(ann):
    held = [make_tournament(ann, deals=1) for _ in range(scheduling.MOST_UNFINISHED)]
    fill_pool(2)
    assert "You have 5 tournaments" in signed_in(ann).post(NEW, TERMS).text
    close(held[0])
    assert signed_in(ann).post(NEW, TERMS).status_code == 302


def test_only_a_leagues_owner_holds_one_for_it(ann, bob):
    fill_pool(2)
    league = owning.create(ann, "Club")
    address = f"/leagues/{league.pk}/tournaments/new/"
    assert signed_in(bob).post(address, TERMS).status_code == 404
    membership.join(league.invitation, bob)
    assert signed_in(bob).post(address, TERMS).status_code == 403

    link = signed_in(ann).post(address, TERMS).url
    assert Tournament.objects.get().league == league
    for page in (league.get_absolute_url(), "/together/", "/tournaments/"):
        assert link in signed_in(bob).get(page).text


@pytest.mark.parametrize("wait", [HOUR, timedelta(0)])
def test_the_organiser_calls_it_off_and_its_deals_go_back(ann, bob, wait):
    address = make_tournament(ann, wait=wait).get_absolute_url()
    assert signed_in(bob).post(f"{address}cancel/").status_code == 403
    assert signed_in(ann).post(f"{address}cancel/").status_code == 302
    assert signed_in(bob).get(address).status_code == 404
    assert len(pool()) == 2


def test_a_deal_that_a_deleted_account_saw_never_goes_back(ann, bob):
    tournament = make_tournament(ann)
    begin(bob, tournament, 1)
    unseen = deal_of(tournament, 2)
    bob.delete()
    scheduling.cancel(tournament, ann)
    assert pool() == {unseen}


@pytest.mark.parametrize("closed", [False, True])
def test_a_deleted_league_gives_back_the_deals_that_are_still_secret(ann, closed):
    tournament = make_tournament(ann, league=(league := owning.create(ann, "Club")))
    begin(ann, tournament, 1)
    unseen = deal_of(tournament, 2)
    if closed:
        close(tournament)
    league.delete()
    assert pool() == (set() if closed else {unseen})


def test_a_start_that_meets_a_cancellation_shows_no_card(ann, monkeypatch):
    tournament = make_tournament(ann)
    stored = Tournament.objects.get()
    monkeypatch.setattr(roster, "join", lambda *_: scheduling.cancel(stored, ann))
    with pytest.raises(NotFound):
        begin(ann, tournament)
    assert (len(pool()), Game.objects.count()) == (2, 0)


def test_it_cannot_be_called_off_once_anyone_has_started(ann, bob):
    tournament = make_tournament(ann)
    begin(bob, tournament)
    response = signed_in(ann).post(f"{tournament.get_absolute_url()}cancel/")
    assert (response.status_code, "too late" in response.text) == (409, True)
    assert deal_of(tournament).is_open
