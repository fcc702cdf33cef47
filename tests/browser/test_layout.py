from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from game.deals import calendar
from game.engine import STOCK_CARDS
from game.play import move
from tests.support.factories import (
    finish,
    make_daily,
    make_deal,
    make_house_game,
    play_moves,
    start,
)
from tests.support.pages import (
    LANDSCAPE,
    PHONE,
    by_touch,
    faults_in_both_themes,
    place,
    play,
    wait_for_v,
)

# A rank is readable if it is large enough and no other card lies over its top or bottom.
UNREADABLE_RANKS = """(pile) => [...pile.querySelectorAll(".rank")].filter((rank) => {
  if (pile.scrollHeight > pile.clientHeight) rank.scrollIntoView({block: "center"});
  const {x, y, width, height} = rank.getBoundingClientRect();
  const size = parseFloat(getComputedStyle(rank).fontSize);
  return size < 14 || [-0.36, 0.36].some((part) =>
    document.elementFromPoint(x + width / 2, y + height / 2 + part * size) !== rank.parentElement);
}).map((rank) => rank.textContent)"""


def with_a_pile_of(depth, visit, ann, device):
    game = start(ann, make_deal(cards=STOCK_CARDS[::-1]))
    for v in range(depth):
        game = move(game, v, "sb", mark=4 - v // 12).game
    page = visit(game.get_absolute_url(), ann, reduced_motion="reduce", **device)
    wait_for_v(page, depth)
    return page


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE], ids=["upright", "landscape"])
def test_a_pile_of_15_fits_a_small_phone_with_or_without_the_planner(visit, ann, device):
    page = with_a_pile_of(15, visit, ann, device)
    for _ in range(2):
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert place(page, "b").evaluate("(pile) => pile.scrollHeight <= pile.clientHeight")
        assert place(page, "b").evaluate(UNREADABLE_RANKS) == []
        page.get_by_role("button", name="Planner").tap()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE], ids=["upright", "landscape"])
def test_a_pile_of_48_stays_usable(visit, ann, device):
    page = with_a_pile_of(47, visit, ann, device)
    play(page, ["sb"], by_touch)
    expect(place(page, "b").locator(".card").last).to_be_in_viewport(ratio=0.9)
    assert place(page, "b").evaluate(UNREADABLE_RANKS) == []
    play(page, ["b1", "b1"], by_touch)


def test_every_page_is_accessible_on_a_phone(visit, daily, ann, bob):
    make_house_game(daily)
    make_daily(calendar.today() - timedelta(days=2))
    level = make_deal()
    spoiler = f"/games/{finish(bob, level).pk}/replay/"
    start(ann, level)
    guarded = f"/games/{finish(bob, daily).pk}/replay/"
    public = ["/", "/accounts/signup/", "/accounts/login/", "/accounts/password/reset/"]
    public += ["/how-to-play/", "/learn/", "/learn/kings/", "/nothing/", guarded]
    private = ["/", "/daily/today/", "/levels/", level.get_absolute_url(), "/archive/", spoiler]
    private += ["/accounts/", "/accounts/password/change/", "/accounts/email/"]
    faults = {}
    for user, paths in [(None, public), (ann, private)]:
        page = visit(None, user, reduced_motion="reduce", **PHONE)
        for path in paths:
            page.goto(path)
            faults[path, user] = faults_in_both_themes(page)
    assert {where: found for where, found in faults.items() if found} == {}


def test_the_table_and_its_dialogs_are_accessible(visit, daily, ann, bob):
    finish(bob, daily)
    game = play_moves(start(ann, daily), daily.solution[:30])
    page = visit(game.get_absolute_url(), ann, reduced_motion="reduce", **PHONE)
    wait_for_v(page, 30)
    page.get_by_role("button", name="Planner").tap()
    place(page, "s").tap()
    assert faults_in_both_themes(page) == []
    for opener in ('[data-opens="menu"]', "#resign"):
        page.locator(opener).tap()
        assert faults_in_both_themes(page) == []
    page.locator(".question").get_by_role("button", name="Resign").tap()
    expect(page.locator("#result-heading")).to_be_focused()
    assert faults_in_both_themes(page) == []


def test_the_play_page_is_small_self_contained_and_installable(visit, site, daily, ann):
    page, requests = visit("", ann), []
    # The page's own timings sometimes leave out an image that a stylesheet asked for.
    page.on("request", lambda request: requests.append(request))
    page.goto(start(ann, daily).get_absolute_url())
    play(page, ["sa"])
    page.wait_for_load_state("networkidle")
    loaded = [(each.url, each.sizes()["responseBodySize"]) for each in requests]
    assert all(address.startswith(site) for address, _ in loaded)
    for late in ("cards.svg", "card-back.svg", "sounds.js", "celebration.js", "result.css"):
        assert any(late in address for address, _ in loaded)
    assert 10_000 < sum(size for _, size in loaded) < 100_000
    manifest = page.request.get(page.locator("[rel=manifest]").get_attribute("href")).json()
    images = [icon["src"] for icon in manifest["icons"]]
    images.append(page.locator('[property="og:image"]').get_attribute("content"))
    assert manifest["display"] == "standalone"
    assert [page.request.get(image).headers["content-type"] for image in images] == [
        "image/png"
    ] * 3


@pytest.mark.parametrize(
    ("zone", "local_midnight"),
    [
        ("Pacific/Kiritimati", "Mon 14:00"),
        ("Pacific/Pago_Pago", "Sun 13:00"),
        ("Europe/London", "Mon 1:00"),
    ],
)
def test_the_countdown_is_right_far_from_utc_across_a_clock_change_and_on_a_wrong_clock(
    visit, ann, zone, local_midnight
):
    # London's clocks go forward half an hour after this moment.
    with time_machine.travel(datetime(2027, 3, 28, 0, 30, tzinfo=UTC), tick=False):
        make_daily()
        start(ann, make_deal())  # a newcomer's home page has no countdown
        page = visit(None, ann, timezone_id=zone, locale="en-GB")
        page.clock.install(time=datetime(2019, 7, 1, tzinfo=UTC))
        page.clock.pause_at(datetime(2019, 7, 2, tzinfo=UTC))
        page.goto("/")
        page.clock.run_for(60_000)
    expect(page.locator(".hero [data-countdown]")).to_have_text("23:29:00")
    shown = page.locator(".hero time").last.inner_text()
    assert shown.replace(" 0", " ") == local_midnight


def test_a_result_is_copied_or_else_selected(visit, daily, ann):
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit(finish(ann, daily).get_absolute_url(), ann, permissions=permissions)
    share = page.locator("[data-share]").first
    share.get_by_role("button", name="Share").click()
    expect(share.get_by_role("status")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("Calculation solitaire, Daily #1")
    page.evaluate("delete Navigator.prototype.clipboard")
    share.get_by_role("button", name="Share").click()
    assert page.evaluate("getSelection().toString()") == copied
