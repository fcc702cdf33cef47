import re

from playwright.sync_api import expect

from game.engine import PILES
from game.learn.course import lesson_after
from game.learn.lessons import LESSONS
from game.learn.models import FinishedLesson
from tests.support.pages import DESKTOP, PHONE, by_touch, place
from tests.support.waiting import eventually

# Two taps on one chip that come sooner are a double tap, whose second half is ignored.
DOUBLE_TAP_MS = 400


def press(page, name):
    page.get_by_role("heading", level=1).tap()
    page.get_by_role("button", name=re.compile(f"^{name}")).tap()


def chip(page, move):
    return page.locator(f'.chip[data-move="{move}"]')


def make(page, move):
    """By its chip, or else by the card and its foundation."""
    page.get_by_role("heading", level=1).tap()
    page.wait_for_timeout(DOUBLE_TAP_MS)
    return chip(page, move).tap() if chip(page, move).count() else by_touch(page, move)


def assert_all_on_screen(page, text):
    expect(page.locator("#instruction")).to_contain_text(str(text))
    assert page.evaluate(
        """() => document.documentElement.scrollHeight <= innerHeight &&
          [...document.querySelectorAll(".pile")].every((pile) => !pile.matches(".scrolling"))"""
    )


def play_step(page, step):
    assert_all_on_screen(page, step.text)
    moves, why = next(iter(step.wrong.items()))
    make(page, moves.split()[0])
    assert_all_on_screen(page, why)
    press(page, "Try again")
    make(page, step.right.split()[-1])
    assert_all_on_screen(page, step.praise)
    expect(page.locator(".pile .card:not([data-mark]), .card.plainest")).to_have_count(0)
    press(page, "Next")


def test_a_guest_plays_every_lesson_by_touch(visit):
    page = visit("/learn/", reduced_motion="reduce", **PHONE)
    page.get_by_role("link", name="Kings").tap()
    for name, lesson in LESSONS.items():
        expect(page.get_by_role("heading", level=1)).to_have_text(str(lesson.title))
        for step in lesson.steps:
            play_step(page, step)
        assert_all_on_screen(page, lesson.rule)
        press(page, "Next: " if lesson_after(name) else "Continue")
    expect(page.locator(".stages .done")).to_have_count(len(LESSONS))


def test_no_fit_and_a_clashing_mark_are_refused_and_a_reload_keeps_the_step(visit):
    page = visit("/learn/reverse/", **PHONE)
    steps, said = LESSONS["gaps"].steps, page.locator("#instruction")
    for _ in ("warned", "insisting"):
        make(page, "sc")
    expect(said).to_contain_text("That pile showed no fit")
    press(page, "Try again")
    place(page, "s").tap()
    for _ in ("warned", "insisting"):
        page.locator('.mark-grid [data-pile="a"][data-step="2"]').tap()
    expect(said).to_contain_text("The jack on pile A waits for the second 5")
    press(page, "Try again")
    play_step(page, steps[0])
    page.reload()
    expect(said).to_have_text(str(steps[1].text))


def test_keys_play_a_lesson_which_is_stored_without_a_press_on_the_way_onward(visit):
    page = visit("/learn/holding/", **DESKTOP)
    for step in LESSONS["holding"].steps:
        expect(page.locator("#instruction")).to_have_text(str(step.text))
        wrong = next(move for moves in step.wrong for move in moves.split() if move[1] in PILES)
        page.keyboard.press(wrong[1])
        expect(page.get_by_role("button", name="Try again")).to_be_focused()
        page.keyboard.press("Enter")
        page.keyboard.press(step.right[1])
        expect(page.locator("#instruction")).to_contain_text(str(step.praise))
        if "takes the 10 from pile A" in step.praise:
            expect(place(page, "a").locator(".card")).to_have_count(2)
        page.keyboard.press("Enter")
    eventually(FinishedLesson.objects.filter(lesson="holding").exists)


def test_a_card_that_is_held_back_stays_parked(visit):
    page = visit("/learn/holding/", reduced_motion="reduce", **PHONE)
    page.evaluate("history.replaceState({step: 1}, '')")
    page.clock.install()
    page.reload()
    chip(page, "sd").tap()
    expect(page.locator("#instruction")).to_contain_text("The next can go home to +3.")
    page.clock.run_for(2000)
    assert place(page, "d").locator(".card").all_inner_texts() == ["K", "Q"]
