from playwright.sync_api import expect

from game.engine import STOCK_CARDS
from game.models import Game
from tests.support.factories import make_deal
from tests.support.pages import PHONE, accessibility_faults, by_touch, place, wait_for_v


def test_the_coach_stops_a_move_shows_the_places_and_lets_a_guest_insist(visit, requested_tasks):
    make_deal(cards=STOCK_CARDS, grade=1)
    page = visit("/levels/", reduced_motion="reduce", **PHONE)
    page.get_by_role("button", name="Play Classic, Gentle").tap()
    insist, v = page.get_by_role("button", name="Play it"), 0
    wait_for_v(page, 0)
    while not insist.is_visible():
        by_touch(page, "sa")
        expect(insist.or_(page.locator(f'#table[data-v="{v + 1}"]')).first).to_be_visible(
            timeout=200_000
        )
        v = Game.objects.get().v
    expect(place(page, "a").locator(".card")).to_have_count(v)
    expect(page.locator(".chip.advised")).to_be_visible()
    assert accessibility_faults(page) == []
    pointed_at = page.locator(".hint-to").get_attribute("data-place")
    page.get_by_role("button", name="Show me").tap()
    expect(page.locator(".pile .chance")).to_have_count(4)
    expect(page.locator(".hint-to")).to_have_attribute("data-place", pointed_at)
    expect(page.locator("#message-text small")).to_contain_text("Each percentage is the chance")
    assert accessibility_faults(page) == []
    by_touch(page, "sa")
    insist.tap()
    wait_for_v(page, v + 1)
    assert Game.objects.get().hint_count == 0
