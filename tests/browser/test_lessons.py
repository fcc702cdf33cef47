import re

from playwright.sync_api import expect

from game.engine import PILES
from game.learn.course import lesson_after
from game.learn.lessons import LESSONS, title_of
from game.learn.lessons.steps import Move, Remark, Task
from game.learn.models import FinishedLesson
from tests.support.factories import make_deal
from tests.support.pages import PHONE, by_touch, place
from tests.support.waiting import eventually


def press(page, name):
    # Two taps on one spot would be a double tap, whose second half the table ignores.
    page.get_by_role("heading", level=1).tap()
    page.get_by_role("button", name=re.compile(f"^{name}")).tap()


def chip(page, pile, mark):
    return page.locator(f'.chips [data-pile="{pile}"][data-step="{mark}"]')


def make(page, move, mark=None):
    """By touch. A parked card gets this mark, or else one that fits."""
    if move[1] not in PILES:
        return by_touch(page, move)
    place(page, "s").tap()
    fitting = page.locator(f'.chips [data-pile="{move[1]}"].fits').first
    return (chip(page, move[1], mark) if mark else fitting).tap()


def remark(page, pile, depth, mark):
    place(page, PILES[pile]).locator(".card").nth(depth).tap(position={"x": 20, "y": 8})
    page.locator(f'.mark-editor [data-step="{mark}"]').tap()


def assert_all_on_screen(page, text):
    expect(page.locator("#instruction")).to_contain_text(text)
    assert page.evaluate(
        """() => document.documentElement.scrollHeight <= innerHeight &&
          [...document.querySelectorAll(".pile")].every((pile) => !pile.matches(".scrolling"))"""
    )


def go_wrong_and_take_back(page, step, move, failure):
    before = page.locator(".piles .card").all_inner_texts()
    make(page, move)
    expect(page.locator("#message-text")).to_have_text(failure)
    expect(page.locator(".card.blamed, .card.plainest").first).to_be_visible()
    assert_all_on_screen(page, step.text)
    press(page, "Take back")
    expect(page.locator(".card.blamed, .card.plainest")).to_have_count(0)
    assert page.locator(".piles .card").all_inner_texts() == before


def play_step(page, step):
    assert_all_on_screen(page, step.text)
    expect(page.locator(".hint-to")).to_have_count(int(isinstance(step, Move)))
    if isinstance(step, Move):
        make(page, step.move, step.mark)
    elif isinstance(step, Remark):
        remark(page, *step.cards[0], step.mark)
    elif isinstance(step, Task):
        for wrong in step.wrong:
            go_wrong_and_take_back(page, step, wrong.moves.split()[0], wrong.text)
        if step.remarking:
            remark(page, 0, 0, 3)
        make(page, step.right.split()[-1])
    else:
        press(page, "Next")
    if step.praise:
        assert_all_on_screen(page, step.praise)
        press(page, "Next")


def test_a_guest_plays_every_lesson_by_touch_and_is_led_to_the_coach(visit, daily, requested_tasks):
    make_deal(grade=1)
    page = visit("/", reduced_motion="reduce", **PHONE)
    page.get_by_role("link", name="Learn to play").tap()
    for name, lesson in LESSONS.items():
        if name == "empty-pile":
            expect(page.locator(".stages .done")).to_have_count(5)
            press(page, "Play with the coach")
            expect(page.locator("#table[data-mine] #planner")).to_be_visible()
            page.goto("/learn/")
            expect(page.get_by_role("link", name="Continue your game")).to_be_visible()
            page.get_by_role("link", name=title_of(name), exact=True).tap()
        expect(page.get_by_role("heading", level=1)).to_have_text(title_of(name))
        for step in lesson.steps:
            play_step(page, step)
        assert_all_on_screen(page, lesson.rule)
        press(page, "Next: " if lesson_after(name) else "Continue")
    expect(page.locator(".stages .done")).to_have_count(len(LESSONS))


def test_slips_keep_the_instruction_and_a_reload_keeps_the_step(visit):
    page = visit("/tutorial/", **PHONE)
    steps, message = LESSONS["tutorial"].steps, page.locator("#message-text")
    by_touch(page, "sa")
    expect(message).to_contain_text("follow the arrow")
    by_touch(page, "s4")
    expect(message).to_contain_text("need an 8")
    for step in steps[:5]:
        play_step(page, step)
    page.reload()
    by_touch(page, "sb")
    expect(message).to_contain_text("Give it a job")
    for _ in range(2):
        chip(page, "a", 3).tap()
        expect(message).to_have_text("The jack on pile A waits for the queen under it.")
    expect(page.locator(".card.plainest")).to_have_count(2)
    assert_all_on_screen(page, steps[5].text)
    press(page, "Take back")
    for step in steps[5:]:
        play_step(page, step)
    # Without a press on the way onward.
    eventually(FinishedLesson.objects.filter(lesson="tutorial").exists)


def test_enter_takes_a_wrong_move_back_and_goes_on_from_a_step_to_read(visit):
    page = visit("/learn/kings/", **PHONE)
    for step in LESSONS["kings"].steps[:2]:
        assert_all_on_screen(page, step.text)
        page.keyboard.press("Enter")
    place(page, "s").tap()
    for _ in ("warned", "insisting"):
        chip(page, "c", 2).tap()
    expect(page.get_by_role("button", name="Take back")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".hint-to")).to_have_attribute("data-place", "d")
