"""Marking by hand, and locks."""

import random
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from game import modes
from game import play as games
from game.deals import calendar
from game.engine import STOCK_CARDS, shuffled_deal
from game.models import Game
from game.service.viewer import Viewer
from tests.support.factories import make_daily, make_deal, play_moves, start
from tests.support.pages import (
    DESKTOP,
    LANDSCAPE,
    PHONE,
    accessibility_faults,
    by_touch,
    centre,
    place,
    play,
    wait_for_v,
)

CROSSED_BY_THE_ARROW = """() => {
  const line = document.querySelector(".arrow path");
  const along = (_, at) => line.getPointAtLength(at).matrixTransform(line.getScreenCTM());
  const points = Array.from({length: line.getTotalLength()}, along);
  const labels = ".card:not(.flying), .needs, .talon, .action, #message-text, #planner";
  return [...document.querySelectorAll(labels)].filter((node) => {
    const {left, right, top, bottom} = node.getBoundingClientRect();
    return points.some(({x, y}) => x > left + 1 && x < right - 1 && y > top + 1 && y < bottom - 1);
  }).map((node) => node.textContent);
}"""
RANKS_UNDER_A_BADGE = """(cards) => cards.filter((card) => {
  const text = new Range();
  text.selectNodeContents(card.querySelector(".rank"));
  const rank = text.getBoundingClientRect();
  return ["::before", "::after"].some((which) => {
    const {display, left, width, scale} = getComputedStyle(card, which);
    const middle = card.getBoundingClientRect().left + parseFloat(left) + parseFloat(width) / 2;
    const half = (parseFloat(width) * (parseFloat(scale) || 1)) / 2;
    return display !== "none" && middle + half > rank.left + 1 && middle - half < rank.right - 1;
  });
}).map((card) => card.dataset.rank)"""


@pytest.fixture
def sit(visit, ann):
    """At a game whose stock begins 2 3 4 5, after moves such as "sa" or "sa1" for a mark."""
    ann.marking = "hand"
    ann.save()

    def sit_down(*moves, game=None, **device):
        game = game or start(ann, make_deal(cards=STOCK_CARDS))
        for move in moves:
            game = games.move(game, game.v, move[:2], int(move[2:] or 0) or None).game
        page = visit(game.get_absolute_url(), ann, reduced_motion="reduce", **device)
        wait_for_v(page, game.v)
        return page

    return sit_down


def cell(page, pile, step):
    return page.locator(f'.mark-grid [data-pile="{pile}"][data-step="{step}"]')


def expect_marks(page, *marks):
    """On the page, and then in the database."""
    expect(page.locator(".pile [data-mark]")).to_have_count(sum(map(bool, marks)))
    for _ in range(100):
        if tuple(mark for pile in Game.objects.get().marks for mark in pile) == marks:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"Stored: {Game.objects.get().marks}")


def test_a_clash_shows_before_the_drop_and_a_second_tap_insists(sit):
    page = sit("sa1", **PHONE)
    expect(page.locator(".mark-grid")).to_be_hidden()
    place(page, "s").tap()
    expect(cell(page, "a", 3)).to_be_hidden()
    expect(cell(page, "b", 1)).to_have_accessible_name("Pile B, +1: fits")
    cell(page, "a", 1).tap()
    expect(page.locator(".threatened")).to_have_text(["3", "2"])
    expect(page.locator("#message-text")).to_have_text("The 3 on pile A waits for the 2 under it.")
    assert (Game.objects.get().v, accessibility_faults(page)) == (1, [])
    cell(page, "a", 1).tap()
    expect_marks(page, 1, 1)
    page.reload()
    expect(page.locator(".plainest")).to_have_text(["2", "3"])
    expect(page.locator("#message-text")).to_have_text("The 3 on pile A waits for the 2 under it.")


def test_marking_by_drag_and_by_key(sit):
    page = sit()
    place(page, "s").locator(".card").hover()
    page.mouse.down()
    page.mouse.move(*centre(place(page, "c")), steps=3)
    page.mouse.move(*centre(cell(page, "c", 4)), steps=3)
    page.mouse.up()
    wait_for_v(page, 1)
    page.keyboard.type("kcp")
    expect_marks(page, 4, 2)
    expect(place(page, "c")).to_have_accessible_name("Pile C, from the top: 3 for +2, 2 for +4.")
    expect(page.locator("#planner .claimed")).to_have_text(["3 on pile C", "2 on pile C"])
    for keys, marks in [(["Shift+C", "Shift+C", "l"], (3, 2)), (["Shift+C", "k"], (3, None))]:
        for key in keys:
            page.keyboard.press(key)
        expect_marks(page, *marks)


def test_a_buried_mark_changes_in_two_taps_and_another_device_follows(sit, visit, ann):
    page = sit("sa", "sa", **PHONE)
    other = visit(page.url, ann)
    play(other, ["sb"])
    wait_for_v(page, 3)
    place(page, "a").locator(".card").first.tap(position={"x": 20, "y": 10})
    assert accessibility_faults(page) == []
    page.get_by_role("group", name="Mark of the 2 on pile A").get_by_label("+3").tap()
    expect_marks(other, 3, None, None)


def test_a_double_tap_sends_a_lit_card_to_its_own_foundation(sit):
    page = sit("s1", "s1", "sa2")
    expect(page.locator(".due")).to_have_count(2)
    place(page, "a").dblclick()
    wait_for_v(page, 4)
    assert Game.objects.get().moves[-1] == "a2"


def test_marked_cards_can_play_themselves_and_stay_undone(sit):
    page = sit("sb", "sa1", "sc2")
    page.clock.install()
    page.get_by_label("Menu").click()
    page.get_by_label("Send parked cards home").check()
    page.keyboard.press("Escape")
    wait_for_v(page, 4)
    page.keyboard.press("1")
    wait_for_v(page, 6)
    assert Game.objects.get().moves[3:] == ["c2", "b1", "a1"]
    page.keyboard.press("u")
    wait_for_v(page, 7)
    page.clock.run_for(2000)
    expect(place(page, "a").locator("[data-mark]")).to_have_text("3")


def test_a_lock_is_shown_and_a_ranked_attempt_has_no_way_back(sit):
    page = sit(*["sa"] * 20, **PHONE)
    expect(page.locator("#message-actions button")).to_have_text(["Play on", "End game"])
    expect(page.locator(".blamed").first).to_be_visible()
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Play on").tap()
    page.reload()
    play(page, ["sb"], by_touch)
    expect(page.locator("#message-text")).to_have_text("Locked: playing for points.")
    assert Game.objects.get().hint_count == 0


def test_an_unranked_game_goes_back_to_before_its_lock(sit, ann):
    deal = make_daily(calendar.today() - timedelta(days=3), cards=STOCK_CARDS)
    page = sit(*["sa"] * 20, game=games.start(Viewer(ann.pk), deal, modes.ARCHIVE), **PHONE)
    page.get_by_role("button", name="Go back").tap()
    page.get_by_role("dialog").get_by_role("button", name="Go back").tap()
    page.wait_for_url(lambda url: Game.objects.get(mode="archive").pk not in url)
    assert Game.objects.exclude(mode="archive").get().get_absolute_url() in page.url


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_hints_plan_is_taken_over_in_one_press_and_its_arrow_crosses_nothing(sit, ann, device):
    deal = make_deal(cards=shuffled_deal(random.Random(5)))
    page = sit(game=play_moves(start(ann, deal), ["sa", "sb", "sc"]), **device)
    page.keyboard.press("h")
    page.get_by_role("button", name="Hint for 25 points").click()
    expect(page.locator(".pile [data-plan]")).to_have_count(3, timeout=200_000)
    page.get_by_role("button", name="Use plan").click()
    expect(page.locator(".pile [data-mark]:not([data-plan])")).to_have_count(3)
    for turn in range(14):
        expect(page.locator(".arrow")).to_be_attached()
        assert page.evaluate(CROSSED_BY_THE_ARROW) == []
        ends = [page.locator(end).get_attribute("data-place") for end in (".hint-from", ".hint-to")]
        play(page, ["".join(ends)])
        page.keyboard.press("p" if turn == 6 else "Escape")
        page.keyboard.press("h")


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE, DESKTOP], ids=["phone", "turned", "desktop"])
def test_a_hints_mark_beside_the_players_own_hides_no_rank(sit, ann, device):
    game = start(ann, make_deal(cards=shuffled_deal(random.Random(5))))
    for v, move in enumerate(["sa", "sb", "sc"] * 3):
        game = games.move(game, v, move, mark=1).game
    page = sit(game=game, **device)
    page.keyboard.press("h")
    page.get_by_role("button", name="Hint for 25 points").click()
    covered = page.locator(".pile [data-mark][data-plan]:not(:last-child)")
    expect(covered.first).to_be_visible(timeout=200_000)
    assert covered.evaluate_all(RANKS_UNDER_A_BADGE) == []
