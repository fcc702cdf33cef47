"""The review on a replay's page, and the keyboard there."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from game import play
from game.engine import STOCK_CARDS
from game.models import Game, Review
from game.study import reviews
from game.themes import Theme
from solver_tasks.review import storing
from tests.support import pages
from tests.support.factories import finish, make_deal, play_moves, start
from tests.support.studied_games import (
    blundered_game,
    planted_blunder,
    released_findings,
    work_off_reviews,
)

pytestmark = pytest.mark.usefixtures("site", "requested_tasks")

NARROW = pages.PHONE | {"viewport": {"width": 320, "height": 568}}


@pytest.fixture
def reviewed(ann):
    game, number = blundered_game(ann)
    reviews.ask_for(game)
    work_off_reviews()
    return game, number


@pytest.fixture
def all_blunders(ann):
    """A game with a review of release 0.1, which calls each of its 41 moves a blunder."""
    game = finish(ann, make_deal(), 40)
    older = {"findings": released_findings(game), "advisor_version": "1-0", "unasked": False}
    Review.objects.update_or_create(game=game, defaults=older)
    return game


def open_review(visit, game, query="", **device):
    page = visit(f"/games/{game.pk}/replay/{query}", game.player, **device)
    expect(page.locator("#findings")).to_be_visible()
    page.locator("details").evaluate_all("(all) => all.forEach((fold) => (fold.open = true))")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_move(page, number):
    expect(page.locator("#replay")).to_have_attribute("data-move", str(number))


def test_a_reviews_buttons_keep_to_one_line_on_a_phone_on_its_side(visit, reviewed):
    page = open_review(visit, reviewed[0], **pages.LANDSCAPE)
    assert page.locator(".stage-actions").bounding_box()["height"] == 44
    assert not pages.scrolls_sideways(page)


@pytest.mark.parametrize("device", [pages.PHONE, NARROW])
def test_a_review_leads_with_the_move_that_mattered_and_one_thing_to_do(device, visit, reviewed):
    game, number = reviewed
    page = visit(f"/games/{game.pk}/replay/?review", game.player, **device)
    for _ in range(2):
        expect(page.locator("#caption")).to_contain_text(f"Move {number} mattered most.")
        expect(page.locator("#caption")).to_contain_text(re.compile("locks the piles.*Instead: "))
        expect(page.locator(".card.blamed").first).to_be_in_viewport()
        expect(page.locator(".foundations")).to_be_in_viewport(ratio=1)
        expect(page.locator(".primary:visible")).to_have_text(["Learn from your mistakes"])
        expect(page.locator("#learn")).to_be_in_viewport(ratio=1)
        expect(page.locator(".moment")).to_be_hidden()
        assert (pages.scrolls_sideways(page), pages.small_targets(page)) == (False, [])
        page.reload()
    (theme,) = Review.objects.get().findings["themes"]
    lesson = f"/learn/{Theme(theme).lesson}/"
    expect(page.locator("#habit a:visible")).to_have_attribute("href", lesson)
    button(page, "Replay").click()
    page.keyboard.press("Home")
    button(page, "Review").click()
    page.locator("#more summary").click()
    button(page, "Try again with coach").dblclick()
    expect(page.locator("#table")).to_be_visible()
    assert Game.objects.get(mode="coached").opening == game.moves[: number - 1]


@pytest.mark.parametrize("query", ["?review", "?move=5"])
def test_a_review_that_is_waited_for_still_leads_after_a_reload(query, visit, ann):
    game, number = blundered_game(ann)
    page = visit(f"/games/{game.pk}/replay/{query}", ann)
    if query != "?review":
        button(page, "Review").click()
    expect(page).to_have_url(re.compile("review=1$"))
    page.reload()
    expect(page.locator("#review-status")).to_contain_text("waiting its turn")
    work_off_reviews()
    expect(page.locator("#caption")).to_contain_text(f"Move {number} mattered most.")


def test_whoever_steps_on_while_a_review_is_made_keeps_their_place(visit, ann):
    game, _ = blundered_game(ann)
    page = visit(f"/games/{game.pk}/replay/?review", ann)
    expect(page.locator("#review-status")).to_contain_text("waiting its turn")
    button(page, "Step forward").click()
    expect(page).to_have_url(re.compile(r"\?move=1$"))
    work_off_reviews()
    expect(page.locator("#findings")).to_be_visible()
    expect_move(page, 1)


def test_only_its_player_is_offered_a_games_mistakes(visit, reviewed):
    page = visit(f"/games/{reviewed[0].pk}/replay/?review")
    expect(page.locator("#caption")).to_contain_text("mattered most")
    expect(page.locator("#learn")).to_have_count(0)


def test_a_mark_on_the_chart_leads_to_one_second_try_from_before_the_blunder(visit, reviewed):
    game, number = reviewed
    page = open_review(visit, game)
    page.locator("#chart .blunder").click()
    expect(page.locator("#findings")).to_contain_text(f"Lost at move {number}")
    button(page, "Try this move again").dblclick()
    expect(page.locator("#table")).to_be_visible()
    assert Game.objects.get(mode="fork").opening == game.moves[: number - 1]


def test_a_retry_from_a_lost_position_starts_where_a_win_is_left(visit, reviewed):
    game, number = reviewed
    page = open_review(visit, game, f"?move={number + 3}")
    button(page, f"Try move {number} again").click()
    expect(page.locator("#table")).to_be_visible()
    assert Game.objects.get(mode="fork").opening == game.moves[: number - 1]


def test_a_move_that_only_the_stock_made_lose_leads_and_offers_the_winning_line(visit, reviewed):
    game, number = reviewed
    findings = Review.objects.get().findings | {"lock": None, "themes": {}}
    losing = findings["moves"][number - 1]
    losing |= {"verdict": "fine", "fate": "lost", "advice": None, "cards": [], "theme": None}
    losing |= {"best": losing["move"], "chance": losing["best_chance"]}
    Review.objects.update(findings=findings)
    page = visit(f"/games/{game.pk}/replay/?review", game.player, **pages.PHONE)
    caption = page.locator("#caption")
    expect(caption).to_contain_text(re.compile("It lost the game.* to 0%.*No move looked better"))
    expect(caption).not_to_contain_text("Instead")
    expect(page.locator("#learn")).to_be_hidden()
    expect(button(page, "Watch the winning line")).to_be_visible()


def test_the_winning_line_survives_a_reload(visit, reviewed):
    game, number = reviewed
    page = open_review(visit, game)
    button(page, "Watch the winning line").click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    line = reviews.rescue_line(game)
    expect(page).to_have_url(re.compile(rf"\?line=rescue&move={len(line) - 1}$"))
    page.reload()
    expect(page.locator("#findings")).to_be_visible()
    expect(page.locator(".foundation.complete")).to_have_count(3)
    page.locator("#more summary").click()
    button(page, "Try again from here").click()
    expect(page.locator("#table")).to_be_visible()
    assert Game.objects.get(mode="fork").opening == line[:-1]
    page.go_back()
    button(page, "Back to game").click()
    expect_move(page, number - 1)


def test_an_older_review_is_shown_until_a_new_one_replaces_it(visit, all_blunders):
    page = open_review(visit, all_blunders)
    expect(page.locator("#review-status")).to_contain_text("older review")
    expect(page.locator("#findings")).to_contain_text("Perhaps not lost")
    expect(page.locator("#chart .no-return")).to_have_count(0)
    page.locator(".moment").focus()
    work_off_reviews()
    expect(page.locator("#findings")).to_contain_text("A win was still there")
    expect(button(page, "Play")).to_be_focused()


def test_at_320_pixels_nothing_overflows_and_no_marks_overlap(visit, all_blunders):
    page = open_review(visit, all_blunders, **NARROW)
    circles = page.locator("#chart circle")
    expect(circles.nth(5)).to_be_visible()
    lefts = sorted(circle.bounding_box()["x"] for circle in circles.all())
    assert min(right - left for left, right in itertools.pairwise(lefts)) >= 16
    for path in ("replay/", f"compare/{all_blunders.pk}/", "compare/"):
        page.goto(f"/games/{all_blunders.pk}/{path}")
        assert (pages.scrolls_sideways(page), pages.small_targets(page)) == (False, [])


@pytest.mark.parametrize("width", [1000, 1280])
def test_no_button_of_the_review_hides_in_an_inner_scroll(width, visit, reviewed):
    page = open_review(visit, reviewed[0], viewport={"width": width, "height": 700})
    expect(button(page, "Watch the winning line")).to_be_in_viewport(ratio=1)
    inner_scrolls = """() => [...document.querySelectorAll("main :has(.button, .moment)")]
      .filter((node) => getComputedStyle(node).overflowY !== "visible")
      .filter((node) => node.scrollHeight > node.clientHeight).length"""
    assert page.evaluate(inner_scrolls) == 0
    page.get_by_role("link", name="Download").scroll_into_view_if_needed()
    expect(button(page, "Play")).to_be_in_viewport()


def test_space_plays_after_a_click_and_presses_a_button_that_was_tabbed_to(visit, ann):
    page = visit(f"/games/{finish(ann, make_deal()).pk}/replay/")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    button(page, "Step forward").click()
    for state in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(button(page, state)).to_be_visible()
    expect_move(page, 1)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect_move(page, 0)


def test_the_focus_survives_escape_and_a_control_that_goes_away(visit, reviewed):
    game, number = reviewed
    page = open_review(visit, game, f"?move={number}")
    page.keyboard.press("?")
    page.keyboard.press("Escape")
    expect(button(page, "Play")).to_be_focused()
    page.locator("#caption button").focus()
    page.keyboard.press("?")
    page.keyboard.press("Escape")
    expect(page.locator("#caption button")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(button(page, "Play")).to_be_focused()


def test_shortcuts_work_on_a_russian_layout(visit, reviewed, bob):
    def press(key, code):
        page.dispatch_event("body", "keydown", {"key": key, "code": code})

    game, number = reviewed
    page = open_review(visit, game)
    press("т", "KeyN")
    expect_move(page, number)
    press("к", "KeyR")
    expect(page.locator("#announcer")).to_contain_text("Turned card")
    page.goto(f"/games/{game.pk}/compare/{finish(bob, game.deal).pk}/")
    page.keyboard.press("Home")
    expect(page.locator("#caption")).to_contain_text("The start.")
    press("в", "KeyD")
    expect(page.locator("#caption")).to_contain_text("Your games first differ")


def test_a_comparison_on_peek_calls_one_card_the_next(visit, ann, bob):
    deal = make_deal(level="peek")
    first, second = (play_moves(start(each, deal), ["sa", "sb", "resign"]) for each in (ann, bob))
    page = visit(f"/games/{first.pk}/compare/{second.pk}/?card=1")
    expect(page.locator(".peeked .card")).to_have_count(2)
    labels = (
        page.locator(".half")
        .first.locator(".turned, .peeked")
        .evaluate_all("places => places.map(place => getComputedStyle(place, '::after').content)")
    )
    assert sorted(label.split('"')[1] for label in labels) == ["next", "then"]


def test_cards_moves_and_names_are_not_open_to_translation(visit, reviewed):
    game, number = reviewed
    storing.trace_losses(game.deal.pk, 1)
    page = open_review(visit, game, f"?move={number}")
    for path, parts in {
        "": ".card, bdi, #caption .title > span:not(.verdict)",
        f"/games/{game.pk}/compare/{game.pk}/?card=9": ".card, bdi, #caption p",
        f"/deals/level/classic/{game.deal.number}/field/": ".mini-card",
    }.items():
        if path:
            page.goto(path)
        translated = page.locator(parts).evaluate_all("(all) => all.map((node) => node.translate)")
        assert set(translated) == {False}


def test_marks_show_as_they_stood_in_a_replay_and_a_comparison(visit, ann):
    game = play.move(start(ann, make_deal(cards=STOCK_CARDS)), 0, "sa", 1).game
    game = play.mark_card(play_moves(game, ["sb"]), 2, [0, 0], 3).game
    game = play_moves(game, ["resign"])
    for address in ("replay/?move=1", f"compare/{game.pk}/?card=1"):
        page = visit(f"/games/{game.pk}/{address}")
        card = pages.place(page, "a").locator(".card").first
        expect(card).to_have_attribute("data-mark", "1")
        page.keyboard.press("ArrowRight")
        expect(card).to_have_attribute("data-mark", "3")


def test_a_won_game_shows_where_points_were_left_and_at_what_risk(visit, ann):
    cards, solution, _, _ = planted_blunder()
    game = finish(ann, make_deal(cards=cards, solution=solution))
    reviews.ask_for(game)
    work_off_reviews()
    page = visit(f"/games/{game.pk}/replay/?review", ann, **pages.PHONE)
    page.locator("#points-left .moment").first.tap()
    expect_move(page, Review.objects.get().findings["points_left"][0]["number"] - 1)
    expect(page.locator("#caption")).to_contain_text(re.compile("straight to.*5 more points.*risk"))
    expect(page.locator(".foundations")).to_be_in_viewport(ratio=1)
    assert (pages.scrolls_sideways(page), pages.small_targets(page)) == (False, [])
