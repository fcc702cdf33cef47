from datetime import date

import pytest

from accounts.models import User
from game.service.viewer import Viewer
from leaderboard.boards.periods import Period, Span
from leaderboard.leagues import membership, owning
from leaderboard.leagues.models import League
from leaderboard.leagues.tables import Tables
from tests.support.clients import signed_in
from tests.support.factories import make_user, start
from tests.support.results import days_ago, noon_of, result, result_on

MONDAY, TUESDAY, NEXT_MONDAY = date(2024, 3, 4), date(2024, 3, 5), date(2024, 3, 11)


@pytest.fixture
def league(ann, bob):
    with noon_of(MONDAY):
        return membership.join(owning.create(ann, "Night Owls").invitation, bob)


@pytest.fixture
def cy(db):
    return make_user("cy")


def owners_actions(league, member):
    actions = ["settings", "link/renew", "link/revoke", "delete"]
    actions += [f"remove/{member.pk}", f"hand-over/{member.pk}"]
    return [f"/leagues/{league.pk}/{action}/" for action in actions]


def table(user, league, span="day", day="today"):
    page = signed_in(user).get(f"/leagues/{league.pk}/{span}/{day}/").context["page"]
    return [(entry.rank, entry.player.username) for entry in page.entries]


def winners(league, day, span):
    wins = Tables(league).winners(Viewer(), Period.around(day, span))
    return [(win.period.first, [each.username for each in win.players]) for win in wins]


def accept(user, token):
    return signed_in(user).post(f"/leagues/join/{token}/")


def test_tables_rank_members_among_themselves(league, ann, bob, cy, daily):
    for player, cards in ((cy, 9), (bob, 2), (ann, 2)):
        result(player, daily, cards)

    for span in ("day", "week", "month"):
        assert table(bob, league, span) == [(1, "bob"), (1, "ann")]


def test_the_page_shows_who_has_played_today(league, ann, bob, cy, daily):
    accept(cy, league.invitation)
    result(ann, daily, cards=1)
    start(bob, daily)

    response = signed_in(cy).get(league.get_absolute_url())
    page, absent = response.text, response.context["absent"]

    assert [entry.player.pk for entry in response.context["page"].entries] == [ann.pk]
    assert (absent.playing, absent.not_begun) == ([bob], [cy])
    assert page.index("Playing<") < page.index(">bob<") < page.index("Not yet<")
    assert "/replay/" not in page
    assert league.invitation not in page


def test_past_winners_share_ties_and_outlast_joining_and_leaving(league, ann, bob, cy, daily):
    for player, cards in ((ann, 2), (bob, 2), (cy, 9)):
        result_on(MONDAY, player, cards)
    result_on(TUESDAY, bob, cards=1)
    result_on(NEXT_MONDAY, ann, cards=1)
    accept(cy, league.invitation)
    membership.leave(league.pk, bob)
    result(ann, daily, cards=1)

    assert winners(league, TUESDAY, Span.DAY) == [(TUESDAY, ["bob"]), (MONDAY, ["ann", "bob"])]
    assert winners(league, NEXT_MONDAY, Span.WEEK) == [(NEXT_MONDAY, ["ann"]), (MONDAY, ["bob"])]
    assert table(cy, league, "week", MONDAY) == [(1, "bob"), (2, "ann")]
    assert winners(league, days_ago(0), Span.DAY) == []


def test_to_an_outsider_a_league_is_like_one_that_does_not_exist(client, league, bob, cy, daily):
    address, outsider = league.get_absolute_url(), signed_in(cy)
    pages = [address, f"{address}week/today/", f"{address}day/nonsense/", f"{address}leave/"]
    for page in pages + owners_actions(league, bob):
        real, absent = (outsider.post(at) for at in (page, page.replace(league.pk, "0" * 16)))
        assert (real.status_code, real.context["refusal"].message) == (
            404,
            absent.context["refusal"].message,
        )
        assert client.post(page).url.startswith("/accounts/login/")
    for page in ("/together/", f"/players/{bob.pk}/"):
        assert "Night Owls" not in outsider.get(page).text


def test_members_cannot_do_what_is_the_owners(league, ann, bob):
    for action in owners_actions(league, ann):
        assert signed_in(bob).post(action, {"name": "Mine"}).status_code == 403


def test_looking_at_an_invitation_joins_nobody_and_accepting_twice_joins_once(league, cy):
    assert "Night Owls" in signed_in(cy).get(f"/leagues/join/{league.invitation}/").text
    assert not membership.is_member(league, cy.pk)

    for _ in range(2):
        assert accept(cy, league.invitation).url == league.get_absolute_url()
    assert membership.members_of(league).count() == 3


@pytest.mark.parametrize("action", ["renew", "revoke"])
def test_an_old_link_admits_nobody_and_names_nothing(league, ann, cy, action):
    signed_in(ann).post(f"/leagues/{league.pk}/link/{action}/")

    for token in (league.invitation, "None"):
        answer = accept(cy, token)
        assert answer.status_code == 404
        assert "Night Owls" not in answer.text


def test_a_removed_member_needs_a_new_link(league, ann, bob):
    result_on(MONDAY, bob, cards=1)
    signed_in(ann).post(f"/leagues/{league.pk}/remove/{bob.pk}/")

    assert signed_in(bob).get(league.get_absolute_url()).status_code == 404
    assert winners(league, MONDAY, Span.DAY) == []
    assert accept(bob, league.invitation).status_code == 403
    owning.renew_invitation(league)
    assert accept(bob, league.invitation).status_code == 302


def test_a_member_who_left_can_come_back(league, bob, requested_tasks):
    client = signed_in(bob)
    client.post(f"/leagues/{league.pk}/leave/")
    assert client.get(league.get_absolute_url()).status_code == 404

    accept(bob, league.invitation)
    assert "There is no daily" in client.get(league.get_absolute_url()).text
    assert "2 members" in client.get("/together/").text


def test_the_owner_leaves_only_after_handing_over_to_a_member(league, ann, bob, cy):
    client, address = signed_in(ann), league.get_absolute_url()
    assert client.post(f"{address}leave/").status_code == 400
    assert client.post(f"{address}remove/{ann.pk}/").status_code == 404
    assert client.post(f"{address}hand-over/{cy.pk}/").status_code == 404

    client.post(f"{address}hand-over/{bob.pk}/")
    client.post(f"{address}leave/")

    assert League.objects.get().owner == bob
    assert list(membership.members_of(league)) == [bob]


def test_the_owner_renames_and_deletes(league, ann):
    client, address = signed_in(ann), league.get_absolute_url()
    client.post(f"{address}settings/", {"name": " night  owls "})
    assert League.objects.get().name == "night owls"

    client.post(f"{address}delete/")
    assert not League.objects.exists()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("NIGHT \N{CYRILLIC CAPITAL LETTER O}WLS", "looks the same"),
        ("Owls\N{ZERO WIDTH SPACE}", "invisible"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}Owls", "direction"),
        ("Admin", "reserved"),
        ("  ", "required"),
        ("x" * 41, "at most 40"),
        ("\N{DEVANAGARI LETTER QA}" * 40, "at most 40"),
        ("a\0", "Null"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason(league, ann, name, reason):
    other = owning.create(ann, "Larks")
    for address in ("/leagues/new/", f"/leagues/{other.pk}/settings/"):
        assert reason in signed_in(ann).post(address, {"name": name}).text
    assert set(League.objects.values_list("name", flat=True)) == {"Night Owls", "Larks"}


def test_a_name_in_use_by_another_owner_is_free(league, cy):
    assert signed_in(cy).post("/leagues/new/", {"name": "Night Owls"}).status_code == 302


def test_a_name_is_text_on_every_page(client, ann, daily):
    owner = signed_in(ann)
    address = owner.post("/leagues/new/", {"name": '"><i id=x>{{ 7 }}'}).url
    pages = [owner.get(at) for at in (address, f"{address}settings/", "/together/")]
    pages.append(client.get(f"/leagues/join/{League.objects.get().invitation}/"))

    for page in pages:
        assert "&quot;&gt;&lt;i id=x&gt;{{ 7 }}" in page.text
        assert "<i id=x>" not in page.text


def test_limits_are_explained(league, ann, cy, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 2)
    monkeypatch.setattr(membership, "MAX_LEAGUES_A_PLAYER", 1)

    assert "league is full" in accept(cy, league.invitation).text
    assert "Leave one first" in signed_in(ann).post("/leagues/new/", {"name": "More"}).text


def test_a_deleted_owners_league_goes_to_its_longest_standing_member(league, ann, bob, cy):
    accept(cy, league.invitation)
    owning.create(ann, "Alone")

    ann.delete()

    assert list(League.objects.values_list("name", "owner")) == [("Night Owls", bob.pk)]


def test_a_league_goes_when_all_its_members_are_deleted_together(league):
    User.objects.all().delete()

    assert not League.objects.exists()


def test_a_member_who_left_can_be_taken_off_past_tables_and_kept_out(league, ann, bob):
    result_on(MONDAY, bob, cards=5)
    membership.leave(league.pk, bob)
    assert table(ann, league, day=MONDAY) == [(1, "bob")]
    owner, remove = signed_in(ann), f"/leagues/{league.pk}/remove/{bob.pk}/"
    assert remove in owner.get(f"/leagues/{league.pk}/settings/").text
    assert owner.post(f"/leagues/{league.pk}/hand-over/{bob.pk}/").status_code == 404
    assert remove not in owner.post(remove, follow=True).text
    assert table(ann, league, day=MONDAY) == []
    assert accept(bob, league.invitation).status_code == 403
