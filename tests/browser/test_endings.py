"""No button gives up a win without asking, and the table says what is still possible."""

import pytest
from playwright.sync_api import expect

from game.models import Game
from tests.support.endgames import TWO_ACES, game_at
from tests.support.factories import make_deal, play_moves
from tests.support.pages import (
    PHONE,
    accessibility_faults,
    by_touch,
    play,
    scrolls_sideways,
    wait_for_v,
)

# Only the ones need a 2 before their queen, so theirs must be the one on B.
BURIED_TWO = (["2", "QQQQ2", "", ""], [1, 1, 1, 1])


@pytest.fixture
def sit(visit):
    def sit_down(game):
        page = visit(game.get_absolute_url(), game.player, reduced_motion="reduce", **PHONE)
        wait_for_v(page, game.v)
        return page

    return sit_down


def main_button(page):
    return page.locator("#message-actions .primary")


def test_at_a_dead_end_the_main_button_leads_to_the_win(sit, ann):
    page = sit(game_at(ann, *TWO_ACES))
    play(page, ["a2"], by_touch)
    expect(page.locator("#message-text")).to_have_text("No card can move, but Undo can still win.")
    page.get_by_role("button", name="End game").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Undo can still win.")
    assert accessibility_faults(page) == []
    page.locator(".question .primary").press("Enter")
    expect(main_button(page)).to_have_text("Undo")
    main_button(page).press("Enter")
    expect(main_button(page)).to_have_text("Finish")
    page.get_by_label("Menu").press("Enter")
    page.locator("#resign").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("You can still win")
    page.keyboard.press("Escape")
    main_button(page).press("Enter")
    expect(page.locator("#result-heading")).to_have_text("Your first win!")


def test_where_undo_frees_the_piles_a_hint_says_so_for_nothing(sit, ann):
    page = sit(play_moves(game_at(ann, *BURIED_TWO), ["a1"]))
    expect(page.locator("#hint small")).to_have_text("free", timeout=200_000)
    page.locator("#hint").tap()
    expect(page.locator("#message-text")).to_contain_text("Undo is the best move")
    expect(main_button(page)).to_have_text("Undo")
    assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_label("Close the hint").press("Enter")
    expect(page.locator("#message-text")).to_contain_text("Undo frees the piles")
    page.keyboard.press("h")
    expect(page.locator("#message-text")).to_contain_text("Undo is the best move")
    page.keyboard.press("h")
    expect(page.locator("#announcer span").nth(-2)).to_contain_text("Undo is the best move")
    page.keyboard.press("Escape")
    expect(page.locator("#message-text")).to_contain_text("Undo frees the piles")
    assert Game.objects.get().hint_count == 0


def test_whoever_ends_it_anyway_is_not_told_that_no_win_was_left(sit, ann):
    page = sit(play_moves(game_at(ann, *TWO_ACES), ["a2"]))
    page.get_by_role("button", name="End game").tap()
    page.locator(".question").get_by_role("button", name="End game").press("Enter")
    expect(page.locator("#result-heading")).to_have_text("No more moves", timeout=200_000)
    expect(page.locator(".takeaway")).to_contain_text("was the turning point")


def test_playing_on_keeps_undo_until_a_stock_card_is_placed(sit, ann):
    page = sit(play_moves(game_at(ann, *BURIED_TWO), ["a1"]))
    message = page.locator("#message-text")
    expect(message).to_contain_text("Undo frees the piles", timeout=200_000)
    page.get_by_role("button", name="Play on").tap()
    expect(page.locator("#message-actions button")).to_have_text(["Undo"])
    play(page, ["sc"], by_touch)
    expect(message).to_have_text("Locked: playing for points.")


def test_starting_another_game_asks_first_and_leaves_this_one_open(sit, ann, requested_tasks):
    game = game_at(ann, *TWO_ACES)
    page = sit(game)
    make_deal()
    page.get_by_label("Menu").tap()
    page.get_by_role("button", name="New game").press("Enter")
    expect(page.locator(".question")).to_contain_text("This game waits for you")
    assert Game.objects.count() == 1
    page.locator(".question").get_by_role("button", name="New game").press("Enter")
    page.wait_for_url(lambda url: game.pk not in url)
    assert Game.objects.playing().count() == 2


@pytest.mark.parametrize(
    ("layout", "offers"),
    [(TWO_ACES, ["Finish"]), ((["QQQQ22", "2", "", ""],), ["Play on", "End game"])],
    ids=["won", "locked"],
)
def test_a_hint_keeps_the_offers_and_can_be_closed(sit, ann, layout, offers):
    page = sit(game_at(ann, *layout))
    buttons = page.locator("#message-actions button")
    expect(buttons).to_have_text(offers, timeout=200_000)
    page.keyboard.press("h")
    if "Finish" not in offers:
        page.get_by_role("button", name="Hint for 25 points").tap()
    expect(page.locator(".hint-to")).to_be_attached(timeout=200_000)
    expect(buttons).to_have_text([*offers, "\N{MULTIPLICATION SIGN}"])
    assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_label("Close the hint").press("Enter")
    expect(page.locator(".hint-to")).to_have_count(0)
    page.keyboard.press("h")
    expect(page.locator(".hint-to")).to_be_attached()
    page.keyboard.press("Escape")
    expect(buttons).to_have_text(offers)
    assert Game.objects.get().hint_count == ("Finish" not in offers)
