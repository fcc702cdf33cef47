from playwright.sync_api import expect

from leaderboard.boards.rebuilding import rebuild
from tests.support.factories import make_user
from tests.support.pages import (
    PHONE,
    usability_faults,
)
from tests.support.ratings import past_daily, rate_all


def test_a_phone_finds_its_way_from_the_daily_to_a_rating_and_its_history(visit, ann, daily):
    rival = make_user("W" * 24)
    for back in range(13, 1, -1):
        last = past_daily(back, {ann: 840 if back % 4 else 350, rival: 400})
    rebuild()
    rate_all()
    page = visit("/daily/today/", ann, **PHONE)
    page.get_by_role("link", name="Rating", exact=True).tap()
    expect(page.locator("tr.mine .rank")).to_have_text("1")
    for onward, arrived in (("tr.mine .who", "#rating polyline"), ("#rating li a", "tr.mine")):
        assert usability_faults(page) == []
        page.locator(onward).first.tap()
        expect(page.locator(arrived)).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text(str(last))
    expect(page.locator("tr.mine")).to_contain_text("rated")
