from playwright.sync_api import expect

from game.moderation.models import Case
from tests.support.factories import make_user
from tests.support.pages import PHONE, faults_in_both_themes
from tests.support.results import result


def test_one_switch_takes_a_name_off_a_live_board(visit, daily, ann, bob):
    result(bob, daily, 3)
    board = visit("/daily/today/", bob, **PHONE)
    expect(board.locator("[data-board][data-connected]")).to_be_visible()
    account = visit("/accounts/", ann, **PHONE)
    switch = account.get_by_role("switch", name="Private profile")
    switch.tap()
    expect(switch).to_be_checked()
    assert faults_in_both_themes(account) == []

    for player, cards in ((ann, 9), (make_user("cy", private=True), 6)):
        result(player, daily, cards)
    for _ in ("live", "as the server draws it"):
        expect(board.locator(".scores bdi")).to_have_text(["Private player"] * 2 + ["bob"])
        expect(board.locator(".scores a[href]")).to_have_count(2)
        board.reload()
    assert faults_in_both_themes(board) == []


def test_a_player_is_blocked_from_their_replay_and_unblocked(visit, daily, ann, bob):
    result(ann, daily, 3)
    page = visit(f"/games/{result(bob, daily, 5).pk}/replay/", ann, **PHONE)
    page.get_by_role("button", name="Report or block").tap()
    assert faults_in_both_themes(page) == []
    page.get_by_role("button", name="Block this player").tap()
    expect(page.get_by_role("heading", name="Blocked players")).to_be_visible()
    assert faults_in_both_themes(page) == []
    page.goto("/daily/today/")
    expect(page.locator(".scores bdi")).to_have_text(["Blocked player", "ann"])

    page.goto("/accounts/blocked/")
    page.get_by_role("button", name="Unblock bob").tap()
    expect(page.get_by_text("You have blocked nobody.")).to_be_visible()


def test_a_game_is_reported_from_its_replay_in_two_taps(visit, daily, ann, bob):
    result(ann, daily, 3)
    game = result(bob, daily, 5)
    page = visit(f"/games/{game.pk}/replay/", ann, **PHONE, reduced_motion="reduce")
    page.get_by_role("button", name="Report or block").tap()
    page.get_by_role("button", name="Report this game").tap()
    thanks = page.get_by_text("the moderators have your report")
    expect(thanks).to_be_visible()
    expect(thanks).to_be_hidden(timeout=20_000)
    assert Case.objects.waiting().get().game == game
