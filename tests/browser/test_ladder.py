import pytest
from playwright.sync_api import expect

from game.models import Game
from tests.support.factories import finish, make_deal
from tests.support.pages import PHONE, accessibility_faults, scrolls_sideways, wait_for_v
from tests.support.results import result

pytestmark = pytest.mark.usefixtures("requested_tasks")


def test_the_whole_ladder_fits_a_phone_and_says_what_each_rung_has_earned(visit, ann):
    finish(ann, make_deal(grade=1, par=0))
    finish(ann, make_deal(grade=2, par=1000))
    result(ann, make_deal(grade=3), cards=48, hint=True)
    page = visit("/levels/", ann, **PHONE)
    rungs = page.locator(".ladder button")
    for at, (name, medals) in enumerate(
        [
            ("Classic, Gentle. Won without hints, at par or better.", 3),
            ("Classic, Easy. Won without hints.", 2),
            ("Classic, Medium. Won.", 1),
            ("Classic, Hard. Not won yet.", 0),
        ]
    ):
        expect(rungs.nth(at)).to_have_accessible_name(name)
        expect(rungs.nth(at).locator(".earned")).to_have_count(medals)
    expect(rungs.nth(3)).to_have_attribute("aria-current", "step")
    expect(page.locator("main .primary")).to_have_text("Play Classic, Hard")
    boxes, bar = [rung.bounding_box() for rung in rungs.all()], page.locator(".site-nav")
    assert min(box["height"] for box in boxes) >= 44
    assert max(box["y"] + box["height"] for box in boxes) < bar.bounding_box()["y"]
    assert not scrolls_sideways(page)
    assert accessibility_faults(page) == []


def test_a_guest_starts_any_rung_with_one_tap_and_comes_back_to_continue(visit):
    deals = [make_deal(level="peek", grade=grade) for grade in (1, 4)]
    page = visit("/levels/", **PHONE)
    page.get_by_role("button", name="Peek, Hard").tap()
    wait_for_v(page, 0)
    page.go_back()
    page.reload()
    page.get_by_role("link", name="Continue Peek #2").tap()
    wait_for_v(page, 0)
    assert Game.objects.get().deal == deals[1]
