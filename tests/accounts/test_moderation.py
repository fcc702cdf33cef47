import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.core.management import call_command
from django.utils import timezone

from accounts import changes
from accounts.models import User
from game import play
from game.deals import calendar
from game.service.viewer import Viewer
from leaderboard.leagues import membership, owning
from leaderboard.profiles import people
from tests.support.accounts import Tab, a_while_later
from tests.support.clients import signed_in
from tests.support.factories import (
    PASSWORD,
    finish,
    make_daily,
    make_house_game,
    make_user,
    play_moves,
    start,
)

PLAYERS, RESULTS = "/admin/accounts/user/", "/admin/game/game/"


@pytest.fixture
def moderator(db):
    account = make_user("keeper")
    call_command("moderator", "Keeper")
    return signed_in(account)


def act(moderator, page, action, row):
    return moderator.post(page, {"action": action, "_selected_action": [row.pk]}, follow=True)


def test_only_moderators_get_in_and_by_the_sites_own_sign_in(client, ann, moderator):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")
    assert signed_in(ann).get(PLAYERS, follow=True).status_code == 403
    assert "Implausibly fast dailies" in moderator.get("/admin/").text


def test_a_name_that_a_moderator_replaced_signs_in_for_a_year(moderator, ann):
    moderator.post(f"{PLAYERS}{ann.pk}/change/", {"username": "Player 7"})
    assert Tab().sign_in("ann", "not the password").user == ""
    tab = Tab().sign_in("Ann")
    assert tab.user == "Player 7"
    assert "A moderator changed your name to Player 7." in tab.text

    assert "has withdrawn" in signed_in(ann).post("/accounts/name/", {"username": "ANN"}).text
    assert "has withdrawn" in Tab("/accounts/signup/").sign_up("ann").text
    with time_machine.travel(timezone.now() + timedelta(days=366)):
        assert Tab().sign_in("ann").user == ""


def test_a_name_that_its_player_gave_up_signs_nobody_in(moderator, ann):
    moderator.post(f"{PLAYERS}{ann.pk}/change/", {"username": "ann"})
    signed_in(ann).post("/accounts/name/", {"username": "Anne"})
    assert (Tab().sign_in("ann").user, Tab().sign_in("Anne").user) == ("", "Anne")


def test_a_moderator_can_set_a_real_name_that_the_check_refuses(moderator, ann):
    signed_in(ann).post("/accounts/name/", {"username": "Kike"})
    assert User.objects.get(pk=ann.pk).username == "ann"
    moderator.post(f"{PLAYERS}{ann.pk}/change/", {"username": "Kike"})
    assert User.objects.get(pk=ann.pk).username == "Kike"


def test_a_player_is_found_and_renamed_under_the_rules_for_names(moderator, ann, bob):
    found = moderator.get(PLAYERS, {"q": "\N{CYRILLIC SMALL LETTER A}nn"}).context["cl"].queryset
    assert list(found) == [ann]
    page = f"{PLAYERS}{ann.pk}/change/"
    assert "differs only by case" in moderator.post(page, {"username": "BOB"}).text
    moderator.post(page, {"username": "player7", "is_staff": "on"})
    ann.refresh_from_db()
    assert (ann.username, ann.is_staff) == ("player7", False)


def test_a_ban_signs_a_player_out_until_it_is_lifted(moderator, client, ann):
    playing, form = signed_in(ann), {"login": "ann", "password": PASSWORD}
    act(moderator, PLAYERS, "ban", ann)
    client.post("/accounts/login/", form)
    assert not get_user(playing).is_authenticated
    assert not get_user(client).is_authenticated
    act(moderator, PLAYERS, "lift_ban", ann)
    client.post("/accounts/login/", form)
    assert get_user(client) == ann


def test_a_banned_owners_league_passes_to_a_member(moderator, ann, bob):
    league = owning.create(ann, "Club")
    membership.join(league.invitation, bob)
    act(moderator, PLAYERS, "ban", ann)
    league.refresh_from_db()
    assert (league.owner, league.invitation) == (bob, None)


def test_a_reset_link_works_without_an_email_and_never_for_a_colleague(moderator, client, ann):
    link = re.search(
        r"http://\S+/key/[^/]+/", act(moderator, PLAYERS, "issue_reset_link", ann).text
    )
    client.post(client.get(link[0]).url, {"password1": "new and long", "password2": "new and long"})
    ann.refresh_from_db()
    assert ann.check_password("new and long")
    colleague = make_user("colleague", is_staff=True)
    assert "/key/" not in act(moderator, PLAYERS, "issue_reset_link", colleague).text


def test_a_browser_left_signed_in_issues_no_reset_link(moderator, ann):
    with a_while_later():
        assert "Is it you?" in act(moderator, PLAYERS, "issue_reset_link", ann).text
        moderator.post("/accounts/reauthenticate/", {"password": PASSWORD})
        assert "/key/" in act(moderator, PLAYERS, "issue_reset_link", ann).text
    owner = make_user("owner", is_staff=True, is_superuser=True)
    assert "/key/" not in act(signed_in(owner), PLAYERS, "issue_reset_link", owner).text


def test_the_password_cannot_be_guessed_at_the_admins_page(moderator):
    answers = [moderator.post("/admin/password_change/", {"old_password": n}) for n in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]


def test_only_a_superuser_acts_on_a_moderators_result(moderator, daily):
    own = finish(User.objects.get(), daily)
    colleagues = finish(make_user("colleague", is_staff=True), daily)
    play.take_off(own)
    owner = signed_in(make_user("owner", is_staff=True, is_superuser=True))
    for who, ranked in ((moderator, [False, True]), (owner, [True, False])):
        act(who, RESULTS, "put_back", own)
        act(who, RESULTS, "take_off", colleagues)
        assert [play.reload(game).ranked for game in (own, colleagues)] == ranked


def test_the_log_says_whose_result_it_was_until_they_delete_their_account(moderator, ann, daily):
    act(moderator, RESULTS, "take_off", finish(ann, daily))
    moderator.post(f"{PLAYERS}{ann.pk}/change/", {"username": "annie"})
    log = moderator.get("/admin/admin/logentry/").text
    assert (f"annie, {daily}" in log, "Renamed this player." in log) == (True, True)
    changes.delete(ann)
    assert "annie" not in moderator.get("/admin/admin/logentry/").text


def test_the_log_keeps_the_actions_of_deleted_accounts_and_loses_their_names(moderator, ann, bob):
    other = make_user("warden", is_staff=True)
    moderator.post(f"{PLAYERS}{ann.pk}/change/", {"username": "renamed"})
    act(moderator, PLAYERS, "issue_reset_link", ann)
    changes.rename(ann, "third")
    act(signed_in(other), PLAYERS, "ban", bob)
    for account in (ann, other, User.objects.get(username="keeper")):
        changes.delete(account)
    logged = LogEntry.objects.order_by("pk").values_list("user__username", "object_repr")
    gone = "(deleted account)"
    assert list(logged) == [(gone, gone), (gone, gone), (gone, "bob")]
    owner = signed_in(make_user("owner", is_staff=True, is_superuser=True))
    assert "Issued a password-reset link." in owner.get("/admin/admin/logentry/").text
    assert (gone in owner.get(PLAYERS).text, people.search(Viewer(), "deleted")) == (False, [])


@pytest.mark.parametrize("odd", ["9" * 23, "-" + "9" * 23, "x", "", "1.5"])
def test_no_odd_id_or_filter_is_a_server_error(moderator, ann, daily, odd):
    finish(ann, daily, 0)
    lists = {
        PLAYERS: "ban",
        RESULTS: "take_off",
        "/admin/invitations/invitation/": "withdraw",
        "/admin/admin/logentry/": "",
    }
    answers = [moderator.get(f"/admin/r/{path}/") for path in (f"{odd}/1", f"1/{odd}")]
    for page, action in lists.items():
        for name in ("player", "show", "is_active__exact", "p", "o", "q", "_to_field"):
            answers.append(moderator.get(page, {name: odd}))
        answers += [moderator.get(f"{page}{odd}/{end}/") for end in ("change", "history", "delete")]
        answers.append(moderator.post(page, {"action": action, "_selected_action": odd}))
    assert {answer.status_code for answer in answers} <= {200, 302, 400, 403, 404}


def test_a_result_is_taken_off_every_board_and_put_back(moderator, client, ann, daily):
    def boards():
        return [
            client.get(f"/api/v1/leaderboards/{b}").json()["entries"]
            for b in ("daily/today", "all")
        ]

    game = finish(ann, daily)
    before = boards()
    act(moderator, RESULTS, "take_off", game)
    assert boards() == [[], []]
    assert start(ann, daily) == game
    act(moderator, RESULTS, "put_back", game)
    assert boards() == before != [[], []]


def test_only_quick_wins_are_listed_as_implausibly_fast(moderator, ann, bob, daily):
    quick = finish(ann, daily)
    finish(make_user("resigner"), daily, 0)
    with time_machine.travel(timezone.now() - timedelta(minutes=3)):
        unhurried = start(bob, daily)
    play_moves(unhurried, daily.solution)
    assert list(moderator.get(RESULTS, {"show": "fast"}).context["cl"].queryset) == [quick]


def test_the_admin_gives_away_no_card_and_no_future_game(ann, daily):
    root = signed_in(make_user("owner", is_staff=True, is_superuser=True))
    game = finish(ann, daily)
    future = make_house_game(make_daily(calendar.today() + timedelta(days=1)))
    for page in (RESULTS, f"{RESULTS}?player={ann.pk}", f"{RESULTS}{game.pk}/change/"):
        text = root.get(page).text
        assert game.pk in text
        assert not any(secret in text for secret in (daily.cards[:10], future.pk, "&quot;s"))
    assert root.get(f"{RESULTS}{future.pk}/change/").status_code == 302
    assert root.get("/admin/game/deal/").status_code == 404
    for lookup in ("log__icontains", "deal__cards__startswith"):
        assert root.get(RESULTS, {lookup: "s"}).status_code == 400


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O'Neil", "ONEIL"),
        ("ONeil", "o\N{RIGHT SINGLE QUOTATION MARK}neil"),
        ("Иван", "иван"),
        ("Иван Петров", "ПЕТР"),
        ("José-María", "jose maria"),
        ("a_b", "_"),
    ],
)
def test_every_search_finds_a_name_however_it_is_typed(moderator, bob, daily, name, typed):
    player = make_user(name)
    game, _ = finish(player, daily, 0), finish(bob, daily, 0)
    assert people.search(Viewer(), typed) == [player]
    for page, row in ((PLAYERS, player), (RESULTS, game)):
        assert list(moderator.get(page, {"q": typed}).context["cl"].queryset) == [row]
