import pytest
from playwright.sync_api import expect

from leaderboard.leagues import membership, owning
from leaderboard.profiles import people
from tests.support.factories import make_deal, make_house_game, make_user, play_moves, start
from tests.support.pages import (
    PHONE,
    faults_in_both_themes,
    play,
    sign_up,
)
from tests.support.results import days_ago, noon_of, result, result_on

LISTED = "table.scores tbody:first-of-type bdi"


def test_the_board_follows_a_finish_in_another_browser(visit, ann, bob, daily):
    make_house_game(daily)
    result(make_user("cy"), daily, cards=1)
    # A newcomer's home page has no board.
    start(ann, make_deal())
    watching, home = visit("/daily/today/", ann), visit("/", ann, **PHONE)
    expect(watching.get_by_text("live", exact=True)).to_be_visible()
    watching.locator(".scores").get_by_role("link", name="cy").focus()

    game = play_moves(start(bob, daily), daily.solution[:-1])
    play(visit(game.get_absolute_url(), bob), daily.solution[-1:])

    for page in (watching, home):
        expect(page.locator(LISTED)).to_have_text(["bob", "cy"])
    expect(watching.get_by_text("2 players")).to_be_visible()
    expect(watching.locator(":focus bdi")).to_have_text("cy")
    expect(watching.locator("td.watch")).to_have_count(0)

    result(ann, daily, cards=0)
    expect(watching.locator("tr.mine .rank")).to_have_text("3")
    expect(watching.locator("td.watch a")).to_have_count(4)
    drawn_live = watching.locator("table.scores").aria_snapshot()
    watching.reload()
    assert watching.locator("table.scores").aria_snapshot() == drawn_live


@pytest.mark.quick
def test_my_row_keeps_the_focus_as_it_drops_off_the_page(visit, ann, daily):
    result(ann, daily, cards=0)
    page = visit("/daily/today/?size=1", ann)
    page.locator("tr.mine .watch a").focus()

    result(make_user("<img src=x>"), daily, cards=2)

    expect(page.locator(LISTED)).to_have_text(["<img src=x>"])
    expect(page.locator(".own tr.mine .watch a")).to_be_focused()
    page.get_by_role("link", name="Lower").click()
    expect(page.locator(LISTED)).to_have_text(["ann"])


def test_an_invitation_survives_signing_up_and_can_be_revoked(visit, ann, daily):
    owner = visit("/together/", ann)
    owner.get_by_role("link", name="Make a league").click()
    owner.get_by_label("League name").fill("Tea & <Biscuits>")
    owner.get_by_role("button", name="Make the league").click()
    link = owner.get_by_label("Anyone with this link can join").input_value()

    guest = visit(link, **PHONE)
    guest.get_by_role("button", name="Sign up to join").click()
    sign_up(guest, "newcomer")
    expect(guest.locator(".absent li")).to_have_text(["ann", "newcomer"])
    result(ann, daily, cards=1)
    expect(guest.locator(LISTED)).to_have_text(["ann"])
    expect(guest.locator(".absent li")).to_have_text(["newcomer"])
    expect(guest.get_by_role("heading", level=1)).to_have_text("Tea & <Biscuits>")

    owner.get_by_role("link", name="Manage").click()
    for action, outcome in (("Revoke", "nobody can join."), ("Remove", "Only you so far")):
        owner.get_by_role("button", name=action).click()
        owner.get_by_role("dialog").get_by_role("button", name=action).click()
        expect(owner.get_by_text(outcome)).to_be_visible()
    assert guest.reload().status == guest.goto(link).status == 404


def test_the_pages_are_accessible_on_a_phone_in_both_themes(visit, ann, daily):
    wide = make_user("W" * 24)
    with noon_of(days_ago(3)):
        league = membership.join(owning.create(ann, "M" * 40).invitation, wide)
    people.follow(ann, wide)
    for player, cards in ((ann, 48), (wide, 3)):
        result_on(days_ago(2), player, cards, hint=True)
        result(player, daily, cards=1)
    invitation = owning.create(wide, "W" * 40).invitation
    page = visit("", ann, **PHONE)

    for path in (
        "/boards/all/?players=following&hints=none&around=me",
        "/",
        "/daily/today/",
        f"/players/{ann.pk}/",
        "/together/?name=w",
        league.get_absolute_url(),
        f"{league.get_absolute_url()}settings/",
        f"/leagues/join/{invitation}/",
    ):
        assert page.goto(path).ok
        assert faults_in_both_themes(page) == [], path
