from datetime import timedelta
from itertools import permutations

import pytest
import time_machine

from accounts import changes, former_names
from accounts.models import FormerName, User
from game.models import Deal
from game.service import sessions
from tests.support.accounts import NEW_TWICE, Tab
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, finish, make_deal, make_user, start
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("requested_tasks")

HELD = "in use a short while ago"


def delete(player):
    return signed_in(player).post("/accounts/delete/", {"password": PASSWORD})


def signing_up(name):
    return Tab("/accounts/signup/").sign_up(name)


@pytest.mark.parametrize("play", [start, finish])
def test_a_name_is_held_until_the_daily_that_it_began_closes(ann, bob, daily, play):
    play(ann, daily)
    delete(ann)
    with time_machine.travel(daily.public_at - timedelta(seconds=5), tick=False) as clock:
        former_names.purge()
        for name in ("ann", "ANN", "\N{CYRILLIC SMALL LETTER A}nn"):
            assert HELD in signing_up(name).text
        assert HELD in Tab("/accounts/name/", bob).press("Change name", username="ann").text
        clock.move_to(daily.public_at)
        assert signing_up("ann").user == "ann"
        former_names.purge()
    assert not FormerName.objects.exists()


def test_renaming_first_does_not_get_round_the_hold(ann, daily):
    finish(ann, daily)
    changes.rename(ann, "decoy")
    delete(ann)
    assert all(HELD in signing_up(name).text for name in ("ann", "decoy"))


@pytest.mark.parametrize("order", list(permutations(["play", "rename"])))
def test_a_former_name_is_held_from_others_while_its_owner_has_an_attempt(ann, bob, daily, order):
    steps = {"play": lambda: finish(ann, daily), "rename": lambda: changes.rename(ann, "decoy")}
    for step in order:
        steps[step]()
    assert HELD in signing_up("ann").text
    assert HELD in Tab("/accounts/name/", bob).press("Change name", username="ann").text
    assert Tab("/accounts/name/", ann).press("Change name", username="ann").user == "ann"
    with time_machine.travel(daily.public_at):
        assert signing_up("decoy").user == "decoy"


def test_a_former_name_is_held_for_all_of_a_deal_that_is_open_for_long(ann, daily):
    finish(ann, daily)
    Deal.objects.update(public_at=daily.public_at + timedelta(days=6))
    changes.rename(ann, "decoy")
    with time_machine.travel(daily.public_at + timedelta(days=5)):
        former_names.purge()
        delete(User.objects.get())
        assert HELD in signing_up("ann").text


def test_without_an_attempt_a_former_name_is_free_at_once(ann, daily):
    changes.rename(ann, "second")
    assert signing_up("ann").user == "ann"


def test_without_an_open_daily_nothing_of_a_name_is_kept(ann):
    finish(ann, make_deal())
    changes.rename(ann, "second")
    delete(ann)
    assert not FormerName.objects.exists()
    assert signing_up("second").user == "second"


def test_of_deleting_and_renaming_at_once_one_wins(transactional_db):
    for number in range(5):
        player = make_user(f"player {number}")
        one, other = signed_in(player), signed_in(player)
        deleting, renaming = at_once(
            lambda one=one: one.post("/accounts/delete/", {"password": PASSWORD}),
            lambda other=other: other.post("/accounts/name/", {"username": "renamed"}),
        )
        assert renaming.status_code in (302, 403)
        assert (deleting.status_code, User.objects.count()) == (302, 0)


def test_every_write_by_an_account_deleted_meanwhile_is_refused(
    transactional_db, monkeypatch, daily
):
    bob, get_user = make_user("bob"), sessions.get_user
    make_deal()

    def find_then_delete(request):
        if (user := get_user(request)).is_authenticated:
            changes.delete(user)
        return user

    monkeypatch.setattr(sessions, "get_user", find_then_delete)
    for address, fields in {
        "/accounts/name/": {"username": "renamed"},
        "/accounts/watching/": {"watchable": "off"},
        "/accounts/email/": {"email": "ann@example.org", "password": PASSWORD},
        "/accounts/password/change/": {"oldpassword": PASSWORD} | NEW_TWICE,
        "/games/new/": {"mode": "daily"},
        "/leagues/new/": {"name": "Club"},
        "/races/": {"level": "classic", "minutes": 5},
        f"/players/{bob.pk}/follow/": {},
    }.items():
        response = signed_in(make_user("ann")).post(address, fields)
        assert "This account is deleted." in response.text, address
        assert list(User.objects.all()) == [bob]
    response = signed_in(make_user("ann")).post(
        "/api/v1/games", {"mode": "practice"}, "application/json"
    )
    assert (response.status_code, response.json()["code"]) == (403, "account_deleted")
