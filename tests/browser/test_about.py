import pytest
from playwright.sync_api import expect

from frontend.site_texts import current
from frontend.site_texts.models import Notice
from tests.support.factories import make_user
from tests.support.pages import PHONE, faults_in_both_themes, scrolls_sideways

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


@pytest.fixture
def notice(site, monkeypatch):
    posted = Notice.objects.create(text=f"Back soon: https://example.org/{'x' * 60}")
    monkeypatch.setattr(current, "_copy", current.Copy(posted, {"terms": "Be kind."}))


@pytest.mark.parametrize("address", ["/about/", "/privacy/", "/accounts/signup/"])
def test_the_pages_are_usable_under_a_notice(visit, notice, address):
    assert faults_in_both_themes(visit(address, **PHONE)) == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_guest_dismisses_a_notice_in_one_tap(visit, notice, scripts):
    page = visit("/about/", java_script_enabled=scripts, **PHONE)
    page.get_by_label("Dismiss this notice").tap()
    expect(page.locator(".site-notice")).to_have_count(0)
    expect(page.get_by_role("heading", level=1)).to_have_text("About Calculation")
    page.goto("/privacy/")
    assert "Back soon" not in page.content()


def test_any_name_fits_the_header_of_a_narrow_phone(visit, settings):
    page = visit("", make_user("a rather long name"), **NARROW)
    for settings.SITE_NAME in ("Calculation", "W" * 11, "W" * 40, "計算の会" * 10):
        page.goto("/about/")
        assert not scrolls_sideways(page), settings.SITE_NAME
        assert page.locator(".brand").bounding_box()["height"] == 44
