from playwright.sync_api import expect

from game.models import Game
from tests.support.factories import make_user, play_moves, start
from tests.support.moderation import with_lines
from tests.support.pages import play

PHONE = {"viewport": {"width": 360, "height": 740}}


def test_a_copy_is_held_and_reported_and_a_moderator_settles_both_on_a_phone(
    visit, ann, bob, daily
):
    game = play_moves(start(ann, with_lines(daily)), daily.solution[:-1])
    page = visit(game.get_absolute_url(), ann, **PHONE)
    play(page, daily.solution[-1:])
    expect(page.get_by_text("once a moderator has cleared it")).to_be_visible()

    page = visit(f"/players/{ann.pk}/", bob, **PHONE)
    page.get_by_role("button", name="Report or block").click()
    page.get_by_role("button", name="Report an offensive name").click()
    expect(page.get_by_text("Thank you")).to_be_visible()

    page = visit("/admin/", make_user("keeper", is_staff=True), **PHONE)
    page.get_by_role("link", name="Queue: 2 waiting").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_text("1 case waiting")).to_be_visible()
    page.get_by_role("button", name="Rename", exact=True).click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert Game.objects.get(player__username__startswith="Player").ranked
