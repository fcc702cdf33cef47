import pytest
from playwright.sync_api import expect

from tests.support.factories import PASSWORD, finish, play_moves
from tests.support.oidc import running_provider
from tests.support.pages import (
    PHONE,
    faults_in_both_themes,
    sign_up,
    usability_faults,
)

pytestmark = pytest.mark.usefixtures("requested_tasks")


def assert_fits(page, button):
    """Without scrolling, and above the phone's navigation bar."""
    box = page.get_by_role("button", name=button).bounding_box()
    assert box["y"] + box["height"] <= page.locator(".site-nav").bounding_box()["y"]
    assert usability_faults(page) == []


def test_a_friends_link_leads_to_the_first_card_of_that_deal_in_three_taps(visit, ann, daily):
    game = finish(ann, daily, 60)
    page = visit(f"/shared/{game.pk}/", **PHONE)
    to_beat = page.get_by_role("heading", level=1)
    expect(to_beat).to_have_text(f"{game.score} to beat")
    assert faults_in_both_themes(page) == []
    page.get_by_role("link", name="Play this deal").tap()
    expect(page.get_by_label("Username")).to_be_focused()
    assert_fits(page, "Sign up")
    sign_up(page, "new")
    expect(to_beat).to_have_text(f"{game.score} to beat")
    assert_fits(page, "Start")
    page.get_by_role("button", name="Start").tap()
    expect(page.locator(".table-title")).to_contain_text(f"{game.score} to beat")

    play_moves(daily.games.get(player__username="new"), daily.solution)
    page.reload()
    page.get_by_role("button", name="Follow").tap()
    expect(page.locator(".verdict")).to_contain_text("Following")
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Replay the game of ann")).to_be_visible()
    assert faults_in_both_themes(page) == []
    page.get_by_label("Everyone").tap()
    expect(page.get_by_text("You are 1st of 2 players.")).to_be_visible()
    expect(page.get_by_label("Replay the game of ann")).to_be_hidden()


def test_a_password_that_is_shown_is_not_kept_with_what_was_typed(visit, ann):
    page = visit("/accounts/signup/", **PHONE)
    page.get_by_label("Show the password").tap()
    expect(page.locator("[name=password1]")).to_have_attribute("type", "text")
    page.evaluate("addEventListener('submit', (event) => event.preventDefault())")
    sign_up(page, "new")
    kept = page.evaluate("sessionStorage.typed")
    assert ("new" in kept, PASSWORD in kept) == (True, False)


@pytest.mark.parametrize("answer", ["", "AbortError", "NotAllowedError"])
def test_share_opens_a_phones_sheet_or_else_shows_the_text(visit, ann, daily, answer):
    game = finish(ann, daily)
    page = visit(game.get_absolute_url(), ann, **PHONE)
    page.evaluate(
        """(name) => void (navigator.share = async ({text}) => {
          window.sent = text;
          if (name) throw new DOMException("", name);
        })""",
        answer,
    )
    page.get_by_role("button", name="Share").tap()
    assert page.evaluate("sent").endswith(f"/shared/{game.pk}/")
    expect(page.locator("#result textarea")).to_be_visible(visible=answer == "NotAllowedError")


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
