"""The cards' art, motion and sound, which load late, and the show after a win."""

import re

import pytest
from playwright.sync_api import expect

from game.engine import STOCK_CARDS
from game.models import Game
from tests.support.endgames import game_at
from tests.support.factories import finish, make_deal, start
from tests.support.pages import PHONE, by_touch, faults_in_both_themes, place, play, wait_for_v

LATE = re.compile(r"/(extras\.js|celebration\.js|cards\.css|result\.css)$")
MIDDLE = (["J5Q", "T", "98A", "KKK"], [2, 2, 1, 1])
LAST_KING = (["K", "", "", ""], [12, 13, 13, 13])
LAYOUT = """[...document.querySelectorAll(".card, .rank, .talon, .chip")]
  .map((node) => node.getBoundingClientRect().toJSON())"""
# Notes what the real speaker and motor are asked for.
LISTEN = """
window.notes = []; window.shakes = [];
const {start} = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) {
  notes.push(this.frequency.value);
  start.call(this, at);
};
navigator.vibrate = (pattern) => shakes.push(pattern);
"""


@pytest.fixture
def sit(visit):
    """On a phone, with all that loads late."""

    def sit_down(game, script=LISTEN, **options):
        page = visit("", game.player, **PHONE | options)
        page.add_init_script(script)
        page.goto(game.get_absolute_url(), wait_until="networkidle")
        expect(page.locator(".suit").first).to_be_attached()
        return page

    return sit_down


@pytest.fixture
def without_art(visit):
    """A page, and its late requests, which are not answered."""

    def sit_down(game):
        page, held = visit("", game.player, **PHONE), []
        page.route(LATE, lambda route: held.append(route))
        page.goto(game.get_absolute_url(), wait_until="commit")
        wait_for_v(page, game.v)
        while len(held) < 4:
            page.wait_for_timeout(50)
        return page, held

    return sit_down


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)


def wait_until(page, condition):
    """Playwright's own wait needs `eval`, which the site forbids."""
    for _ in range(300):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"Never true: {condition}")


def test_the_art_moves_nothing_when_it_arrives(without_art, ann):
    page, held = without_art(game_at(ann, *MIDDLE))
    expect(page.locator(".pile .card:not([data-mark])")).to_have_count(0)
    before = page.evaluate(LAYOUT)
    for route in held:
        route.continue_()
    expect(place(page, "b").locator(".face svg:visible")).to_have_count(10)
    wait_until(page, "document.querySelector('.pile .card:last-child .court use').getBBox().width")
    assert page.evaluate(LAYOUT) == before
    assert faults_in_both_themes(page) == []


def test_a_game_is_won_though_nothing_late_ever_arrives(without_art, ann):
    page, _ = without_art(game_at(ann, *LAST_KING))
    play(page, ["a1"], by_touch)
    expect(page.locator("#result-heading")).to_be_focused()


def test_suits_are_the_same_whatever_is_face_down(sit, ann):
    faces = []
    for rest in (STOCK_CARDS[4:], STOCK_CARDS[:3:-1]):
        game = start(ann, make_deal(cards=STOCK_CARDS[:4] + rest))
        page = sit(game)
        play(page, ["sa", "sb", "sc"], by_touch)
        cards = page.locator(".card")
        faces.append(cards.evaluate_all("(all) => all.map((c) => c.dataset.rank + c.dataset.suit)"))
    assert faces[0] == faces[1]
    assert len(set(faces[0])) == 8


@pytest.mark.parametrize(("motion", "in_flight"), [("no-preference", 4), ("reduce", 0)])
def test_no_tap_waits_for_a_card_to_land(sit, ann, motion, in_flight):
    never_lands = """const {animate} = Element.prototype;
      Element.prototype.animate = function (frames) { return animate.call(this, frames, 1e9) }"""
    page = sit(start(ann, make_deal(cards=STOCK_CARDS[::-1])), never_lands, reduced_motion=motion)
    for v, chip in enumerate(page.locator(".chips .chip").all()[:3], start=1):
        chip.tap()
        wait_for_v(page, v)
    assert Game.objects.get().moves == ["sa", "sb", "sc"]
    expect(page.locator(".flying")).to_have_count(in_flight)


def test_a_card_sounds_and_shakes_until_the_switch_is_off(sit, ann):
    page = sit(game_at(ann, *MIDDLE))
    play(page, ["sb"], by_touch)
    wait_until(page, "notes.length && shakes.length === 1")
    page.get_by_label("Menu").tap()
    expect(page.get_by_label("One-key shortcuts")).to_be_hidden()
    expect(page.get_by_role("button", name="Keys")).to_be_hidden()
    page.get_by_label("Sound and vibration").uncheck()
    page.reload(wait_until="networkidle")
    stop_the_clock(page)
    play(page, ["sb"], by_touch)
    page.clock.run_for(1000)
    assert page.evaluate("[notes, shakes]") == [[], []]


def test_a_lock_sounds_once(sit, ann):
    page = sit(game_at(ann, ["2", "QQQQ2", "", ""]))
    play(page, ["a1"], by_touch)
    expect(page.locator("#message-text")).to_contain_text("Undo frees the piles", timeout=200_000)
    page.get_by_role("button", name="Play on").tap()
    play(page, ["sc"], by_touch)
    wait_until(page, "shakes.length >= 3")
    assert page.evaluate("shakes.filter((pattern) => pattern.length > 1).length") == 1


def test_cards_that_go_home_before_any_gesture_are_silent(sit, ann):
    page = sit(game_at(ann, ["KQJT9", "", "", ""], [8, 13, 13, 13]), autoplay=True)
    expect(page.locator("#result-heading")).to_be_focused()
    assert page.evaluate("[notes, shakes]") == [[], []]


def test_a_browser_without_sound_or_vibration_plays_on(sit, ann):
    bare = "delete window.AudioContext; delete Navigator.prototype.vibrate"
    page = sit(game_at(ann, *LAST_KING), bare)
    play(page, ["a1"], by_touch)
    expect(page.locator("#result-heading")).to_be_focused()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_win_plays_out_before_the_result_and_leaves_nothing_over_it(sit, ann, motion):
    page = sit(game_at(ann, *LAST_KING), reduced_motion=motion)
    stop_the_clock(page)
    play(page, ["a1"], by_touch)
    expect(page.locator(".celebration .card")).to_have_count(52)
    page.clock.run_for(900)
    expect(page.locator("#result")).to_be_hidden()
    assert motion != "reduce" or page.evaluate("document.getAnimations().length") == 0
    assert page.evaluate("notes.length") > 10
    page.clock.resume()
    expect(page.locator("#result-heading")).to_be_focused()
    expect(page.locator(".celebration")).to_have_count(0)


@pytest.mark.parametrize("kind", ["click", "keydown"])
def test_a_tap_or_key_skips_the_show_unless_it_runs_on_from_the_last_move(sit, ann, kind):
    page = sit(game_at(ann, *LAST_KING))
    stop_the_clock(page)
    play(page, ["a1"], by_touch)
    show = page.locator(".celebration")
    for pause, skips in [(100, False), (500, True)]:
        page.clock.run_for(pause)
        show.dispatch_event(kind)
        page.clock.run_for(350)
        expect(show).to_have_count(0 if skips else 1)
        assert skips or show.get_attribute("inert") is None
    expect(page.locator("#result-heading")).to_be_focused()


def test_an_ended_game_opens_on_its_result_in_silence(sit, ann):
    page = sit(finish(ann, make_deal()))
    expect(page.locator("#result-heading")).to_be_focused()
    expect(page.locator("link[href$='/result.css']")).to_be_attached()
    assert page.locator(".celebration").count() == 0
    assert page.evaluate("[notes, shakes]") == [[], []]
