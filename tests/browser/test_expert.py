import pytest
from playwright.sync_api import expect

from game.models import Game
from tests.support.factories import finish, make_deal, start
from tests.support.pages import PHONE, accessibility_faults, by_drag, place, play, wait_for_v
from tests.support.puzzles import make_puzzle

pytestmark = pytest.mark.usefixtures("requested_tasks")


def piles(page):
    return page.locator(".pile:visible")


def test_a_guest_chooses_expert_and_parks_on_three_piles_that_fill_the_row(visit):
    make_deal(level="expert", grade=3)
    page = visit("/levels/", **PHONE)
    page.get_by_role("button", name="Expert, Medium").tap()
    wait_for_v(page, 0)
    expect(piles(page)).to_have_count(3)
    chips = page.locator(".chips .chip:visible")
    expect(chips).to_have_count(3)
    last, row = (each.bounding_box() for each in (place(page, "c"), page.locator(".piles")))
    assert last["x"] + last["width"] == pytest.approx(row["x"] + row["width"], abs=1)
    assert accessibility_faults(page) == []
    chips.last.tap()
    wait_for_v(page, 1)
    assert Game.objects.get().marks[2][0]


def test_keys_and_speech_know_of_no_fourth_pile(visit, ann):
    page = visit(start(ann, make_deal(level="expert")).get_absolute_url(), ann)
    play(page, ["sc"], by_drag)
    page.keyboard.press("d")
    expect(page.locator("#message-text")).to_contain_text("There is no pile D")
    page.keyboard.press("r")
    expect(page.locator("#announcer")).to_contain_text("Pile C, from the top")
    expect(page.locator("#announcer")).not_to_contain_text("Pile D")
    place(page, "a").focus()
    for arrow in ("Left", "Up", "Right", "Right"):
        page.keyboard.press(f"Arrow{arrow}")
    expect(place(page, "c")).to_be_focused()
    assert Game.objects.get().moves == ["sc"]


def test_replays_comparisons_and_puzzles_draw_three_piles(visit, ann, bob):
    deal = make_deal(level="expert")
    game, other = finish(ann, deal), finish(bob, deal, 9)
    make_puzzle(expert=True)
    page = visit("", ann)
    for path, count in (
        (f"/games/{game.pk}/replay/?move=20", 3),
        (f"/games/{game.pk}/compare/{other.pk}/", 6),
        ("/deals/level/expert/1/solution/", 3),
        ("/puzzles/?level=expert", 3),
    ):
        page.goto(path)
        expect(piles(page)).to_have_count(count)
