from pathlib import Path

from playwright.sync_api import expect

from leaderboard.inbox import challenge_answers
from leaderboard.leagues import owning
from leaderboard.reminders.models import Reminder
from tests.support.accounts import confirm_address
from tests.support.factories import finish, make_deal, make_user
from tests.support.pages import (
    PHONE,
    usability_faults,
)
from tests.support.results import days_ago, noon_of, result_on
from tests.support.tournaments import make_tournament


def test_start_takes_the_phones_zone_and_a_traveller_is_offered_the_next(visit, ann, daily):
    page = visit("/daily/today/", ann, timezone_id="Pacific/Auckland", **PHONE)
    page.locator("form:has([name=zone]) button").first.tap()
    page.wait_for_url("**/games/*/")
    assert ann.game_set.get().local_date
    page = visit("/accounts/time-zone/", ann, timezone_id="America/New_York", **PHONE)
    expect(page.get_by_label("Time zone")).to_have_value("Pacific/Auckland")
    assert usability_faults(page) == []
    page.get_by_role("button", name="This device is on America/New York").tap()
    expect(page.get_by_text("Your streak stays on Pacific/Auckland")).to_be_visible()


def test_a_phone_reads_the_inbox_and_sets_a_reminder(visit, ann, daily, requested_tasks):
    confirm_address(ann, "ann@example.org")
    with noon_of(days_ago(20)):
        league = owning.create(ann, "W" * 40)
    for back in (7, 14):
        result_on(days_ago(back), ann, cards=1)
    make_tournament(ann, league=league)
    deal = make_deal()
    challenge_answers.note(finish(ann, deal, 4), finish(make_user("W" * 24), deal, 20))
    finish(ann, daily, 4)
    page = visit("/", ann, timezone_id="Asia/Tokyo", **PHONE)
    assert usability_faults(page) == []
    page.get_by_role("link", name="Inbox 3 new").tap()
    expect(page.get_by_text("beat your challenge")).to_be_visible()
    assert usability_faults(page) == []

    page.get_by_role("link", name="Today").tap()
    page.get_by_role("link", name="Remind").tap()
    page.get_by_label("Every day at").select_option("07:00")
    with page.expect_download() as download:
        page.get_by_role("button", name="Add to my calendar").tap()
    assert "T070000" in Path(download.value.path()).read_text()
    page.get_by_role("button", name="Email me").tap()
    expect(page.get_by_text("by 07:00 (Asia/Tokyo)")).to_be_visible()
    assert usability_faults(page) == []

    page = visit(f"/reminders/stop/{Reminder.objects.get().token}/", **PHONE)
    page.get_by_role("button", name="Stop the emails").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your reminder is off")
    page.reload()
    assert usability_faults(page) == []
