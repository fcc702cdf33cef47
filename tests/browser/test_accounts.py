from playwright.sync_api import expect

from accounts.invitations.models import Invitation
from accounts.models import User
from tests.support.accounts import NEW_PASSWORD, link_in
from tests.support.factories import PASSWORD, finish, make_user
from tests.support.pages import (
    PHONE,
    usability_faults,
)

LONG_ADDRESS = "someone.with.quite.a.long.address@mail.example.org"


def test_a_double_tapped_sign_up_makes_one_account(visit, daily, requested_tasks):
    page = visit("/daily/today/", **PHONE)
    page.get_by_role("link", name="Sign up to play the daily").tap()
    for field, value in {"username": "ann", "password1": PASSWORD}.items():
        page.locator(f"[name={field}]").fill(value)
    # The first press is sent, but the page never hears of its answer.
    page.evaluate(
        """async () => {
          const form = document.querySelector("main form");
          const body = new URLSearchParams(new FormData(form));
          fetch(form.action, {method: "POST", body, redirect: "manual"});
          form.querySelector("button").click();
        }"""
    )
    expect(page.get_by_role("button", name="Start today's deal")).to_be_visible()
    assert User.objects.get().username == "ann"


def test_the_moderators_lists_fit_a_phone(visit, daily, requested_tasks):
    keeper = make_user("keeper", is_staff=True)
    finish(make_user("W" * 24, email=LONG_ADDRESS), daily, 0)
    Invitation.objects.create(note="The chess club", made_by=keeper)
    page = visit("", keeper, **PHONE)
    for path in ("invitations/invitation", "accounts/user", "game/game"):
        page.goto(f"/admin/{path}/")
        edges = page.locator("#result_list td").evaluate_all(
            "cells => cells.map((cell) => cell.getBoundingClientRect().right)"
        )
        assert max(edges) <= PHONE["viewport"]["width"], path
    expect(page.locator("td.field-score")).to_have_attribute("data-heading", "Score")


def test_a_reset_and_a_confirmation_on_a_phone(visit, mailoutbox, requested_tasks):
    make_user("ann", email=LONG_ADDRESS)
    page = visit("/accounts/email/", **PHONE)
    assert usability_faults(page) == []
    page.get_by_role("link", name="Forgot your password?").tap()
    page.get_by_label("Email").fill(LONG_ADDRESS)
    page.get_by_role("button", name="Get a reset link").tap()
    expect(page.get_by_role("heading", name="Password reset")).to_be_visible()

    page.goto(link_in(mailoutbox[0]))
    assert usability_faults(page) == []
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(NEW_PASSWORD)
    page.get_by_role("button", name="Save and sign in").tap()
    page.get_by_role("button", name="Send me a link").tap()
    expect(page.get_by_role("status")).to_contain_text("link to confirm")
    assert usability_faults(page) == []

    page.goto(link_in(mailoutbox[1]))
    assert usability_faults(page) == []
    page.get_by_role("button", name="Yes, confirm it").tap()
    expect(page.get_by_text("Confirmed.", exact=True)).to_be_visible()
    page.goto(link_in(mailoutbox[0]))
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()
    assert usability_faults(page) == []
