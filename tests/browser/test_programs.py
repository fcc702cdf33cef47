from playwright.sync_api import expect

from accounts.tokens import bearers
from tests.support.factories import bot_token, finish
from tests.support.pages import (
    PHONE,
    usability_faults,
)


def test_a_token_is_made_read_once_and_revoked(visit, ann):
    page = visit("/accounts/", ann, **PHONE)
    page.get_by_role("link", name="Tokens for programs").click()
    page.get_by_label("What is it for?").fill("W" * 40)
    page.get_by_role("button", name="Make a token").dblclick()
    secret = page.get_by_label("Copy your token now").input_value()
    assert (bearers.holder_of(secret), ann.tokens.count(), usability_faults(page)) == (ann, 1, [])
    page.get_by_role("link", name="Back to your account").click()
    page.go_back()
    expect(page.get_by_role("button", name="Make a token")).to_be_visible()
    assert secret not in page.content()
    page.get_by_role("button", name="Revoke").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("That token no longer works.")).to_be_visible()
    assert bearers.holder_of(secret) is None


def test_a_bot_arrives_under_the_people_on_a_live_board(visit, ann, daily, requested_tasks):
    finish(ann, daily, 9)
    page = visit("/daily/today/", ann, **PHONE)
    page.wait_for_selector("[data-connected]")
    finish(bearers.holder_of(bot_token("Robbie")), daily)
    expect(page.locator("#bots tr")).to_contain_text("botRobbie")
    expect(page.locator("#me .rank")).to_have_text("1")
