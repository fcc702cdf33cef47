import pytest
from playwright.sync_api import expect

from tests.support.factories import finish, make_deal
from tests.support.oidc import running_provider
from tests.support.pages import (
    PHONE,
    sign_up,
    usability_faults,
)

pytestmark = pytest.mark.usefixtures("requested_tasks")


def assert_fits(page, button):
    """Without scrolling, and above the phone's navigation bar."""
    box = page.get_by_role("button", name=button).bounding_box()
    assert box["y"] + box["height"] <= page.locator(".site-nav").bounding_box()["y"]
    assert usability_faults(page) == []


def test_a_friends_link_leads_to_a_game_and_to_todays_start(visit, ann, daily):
    make_deal()
    game = finish(ann, daily, 60)
    page = visit(f"/shared/{game.pk}/", **PHONE)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{game.score} to beat")
    assert_fits(page, "Try a practice deal")
    page.get_by_role("button", name="Try a practice deal").tap()
    expect(page.locator("#table[data-v]")).to_be_visible()
    page.go_back()
    sign_up(page, "new")
    expect(page.get_by_role("button", name="Start today's deal")).to_be_in_viewport(ratio=1)


@pytest.mark.quick
def test_signing_up_takes_one_screen_of_a_phone(visit):
    assert_fits(visit("/accounts/signup/", **PHONE), "Sign up")


def test_the_way_to_a_provider_and_back_passes_the_pages_policy(
    visit, site, daily, settings, monkeypatch
):
    with running_provider(monkeypatch, site) as provider:
        provider.configure(settings, monkeypatch)
        page = visit("/accounts/login/", **PHONE)
        # The provider's page would fetch its styles from the internet.
        page.route("https://**/*", lambda route: route.fulfill(content_type="text/css"))
        page.get_by_role("button", name="Continue with Club ID").dblclick()
        page.locator("input[name=sub]").fill("7")
        page.get_by_role("button", name="Authorize").click()
        page.get_by_label("Username").fill("cleo")
        assert_fits(page, "Sign up")
        page.get_by_role("button", name="Sign up").dblclick()
        expect(page.get_by_role("link", name="Account: cleo")).to_be_visible()
