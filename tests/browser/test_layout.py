import random
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from game.deals import calendar
from game.engine import STOCK_CARDS, shuffled_deal
from game.play import move
from game.study import reviews
from tests.support.factories import (
    finish,
    make_daily,
    make_deal,
    make_house_game,
    play_moves,
    start,
)
from tests.support.layout import (
    SCREENS,
    Screen,
    keyboard_faults,
    layout_faults,
    show_on,
)
from tests.support.pages import (
    LANDSCAPE,
    PHONE,
    by_touch,
    centre,
    faults_in_both_themes,
    place,
    play,
    wait_for_solid_chip,
    wait_for_v,
)
from tests.support.studied_games import blundered_game, work_off_reviews

# A rank is readable if it is large enough and no other card lies over its top or bottom.
UNREADABLE_RANKS = """(pile) => [...pile.querySelectorAll(".rank")].filter((rank) => {
  if (pile.scrollHeight > pile.clientHeight) rank.scrollIntoView({block: "center"});
  const {x, y, width, height} = rank.getBoundingClientRect();
  const size = parseFloat(getComputedStyle(rank).fontSize);
  return size < 14 || [-0.36, 0.36].some((part) =>
    document.elementFromPoint(x + width / 2, y + height / 2 + part * size) !== rank.parentElement);
}).map((rank) => rank.textContent)"""

# Cards overlap, a foundation drops the ranks that it has no room for, and a slider is invisible.
BY_DESIGN = '.card, .sequence, .needs i, .chip[data-move=""], .scrubber input'
# The last is a phone's page zoomed to 200%.
TABLE_SCREENS = (*SCREENS, Screen(360, 640, 130), Screen(180, 320))
SIZES = """() => Object.fromEntries([
  [".turned .rank"], [".pile .card:not(:last-child) .rank"], [".pile .card:last-child .rank"],
  [".pile [data-mark]", "::after"], [".needs b"], [".chips b"], [".chips small"], ["#message"],
].map(([selector, part]) => {
  return [selector, parseFloat(getComputedStyle(document.querySelector(selector), part).fontSize)];
}))"""


def faults_on_every_screen(page):
    faults = []
    for screen in TABLE_SCREENS:
        show_on(page, screen)
        faults += [f"{screen}: {fault}" for fault in layout_faults(page, BY_DESIGN)]
    return faults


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


def test_ranks_marks_and_chips_grow_with_the_text(visit, ann):
    page = with_a_pile_of(3, visit, ann, PHONE)
    usual = page.evaluate(SIZES)
    show_on(page, Screen(360, 640, 200))
    growth = {name: size / usual[name] for name, size in page.evaluate(SIZES).items()}
    # The top card's rank already takes all the width that its mark leaves.
    assert growth.pop(".pile .card:last-child .rank") >= 1
    assert {name: times for name, times in growth.items() if times < 1.2} == {}
    assert place(page, "b").evaluate(UNREADABLE_RANKS) == []


def test_a_foundation_has_room_for_the_10_that_it_needs(visit, ann):
    others = STOCK_CARDS.replace("4", "", 1).replace("6", "", 1).replace("8", "", 1)
    game = play_moves(start(ann, make_deal(cards="468" + others)), ["s2"] * 3)
    page = visit(game.get_absolute_url(), ann, **PHONE)
    expect(place(page, "2").locator(".needs b")).to_have_text("10")
    assert faults_on_every_screen(page) == []


def test_a_lone_card_that_fills_its_pile_has_a_mark_of_full_size(visit, ann):
    page = with_a_pile_of(1, visit, ann, PHONE)
    size = "(card) => getComputedStyle(card, '::after').fontSize"
    usual = page.locator(".pile .card").evaluate(size)
    page.get_by_role("button", name="Planner").tap()
    show_on(page, Screen(360, 540))
    assert page.locator(".pile .card").evaluate(size) == usual


@pytest.mark.usefixtures("requested_tasks")
def test_the_bar_is_whole_where_text_grows_and_media_queries_do_not_follow(visit, ann):
    page = with_a_pile_of(3, visit, ann, PHONE)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator("h1").evaluate("(title) => title.scrollWidth <= title.clientWidth")
    assert layout_faults(page, BY_DESIGN) == []


def test_a_long_message_in_large_text_leaves_a_pile_readable_and_its_offers_in_sight(visit, ann):
    page = with_a_pile_of(9, visit, ann, PHONE)
    show_on(page, Screen(360, 640, 200))
    page.locator("#hint").tap()
    page.get_by_role("button", name="Hint for 25 points").tap()
    expect(page.get_by_role("button", name="Close the hint")).to_be_in_viewport(timeout=200_000)
    expect(page.locator(".pile.staggered")).to_have_count(0)


def test_a_newcomer_plays_with_large_text_and_never_scrolls(visit):
    make_deal(grade=1, cards=shuffled_deal(random.Random(2)))
    page = visit("/", autoplay=True, reduced_motion="reduce", **PHONE)
    page.get_by_role("button", name="Play").tap()
    wait_for_v(page, 0)
    show_on(page, Screen(360, 640, 200))
    for left in range(47, 39, -1):
        wait_for_solid_chip(page, left)
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert layout_faults(page, BY_DESIGN) == []
        page.touchscreen.tap(*centre(page.locator(".chip.main")))
        # Sooner is a double tap.
        page.wait_for_timeout(410)
    expect(page.locator(".talon")).to_have_text("39")


def test_the_table_and_its_dialogs_fit_every_screen_and_keep_the_focus_in_sight(visit, ann):
    page = with_a_pile_of(6, visit, ann, PHONE)
    assert faults_on_every_screen(page) + keyboard_faults(page, BY_DESIGN) == []
    for opener in ('[data-opens="menu"]', "#resign"):
        page.locator(opener).press("Enter")
        assert faults_on_every_screen(page) + keyboard_faults(page) == []
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Menu")).to_be_focused()


@pytest.mark.usefixtures("requested_tasks")
def test_a_result_a_review_a_comparison_and_a_lesson_fit_every_screen(visit, ann, bob):
    game, _ = blundered_game(ann)
    reviews.ask_for(game)
    work_off_reviews()
    address = game.get_absolute_url()
    drawn_when = {
        address: ".takeaway",
        f"{address}replay/?review": "#findings",
        f"{address}compare/{finish(bob, game.deal).pk}/?card=20": ".pile .card",
        "/learn/kings/": ".pile .card",
    }
    page, faults = visit(None, ann, reduced_motion="reduce", **PHONE), {}
    for path, selector in drawn_when.items():
        page.goto(path)
        page.wait_for_selector(selector)
        faults[path] = faults_on_every_screen(page)
    assert {path: found for path, found in faults.items() if found} == {}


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


# Russian's messages weigh the most.
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_play_page_is_small_self_contained_and_installable(visit, site, daily, ann, language):
    page, requests = visit("", ann, locale=language), []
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
