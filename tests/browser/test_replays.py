import re

import pytest
from playwright.sync_api import expect

from game import play
from game.engine import STOCK_CARDS
from game.models import Game, Review
from game.study.records import play_record, read_record
from solver_tasks.review import storing
from tests.support import pages
from tests.support.factories import (
    finish,
    make_daily,
    make_deal,
    make_house_game,
    play_moves,
    start,
)
from tests.support.studied_games import blundered_game, work_off_reviews
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("site", "requested_tasks")


@pytest.fixture
def short_game(ann):
    """The stock runs 2, 3, 4, 5. A hint precedes the second move, and the third is undone."""
    game = play_moves(start(ann, make_deal(cards=STOCK_CARDS)), ["s1"])
    return play_moves(play.charge_hint(game, 1).game, ["sa", "a1", "undo", "sb", "resign"])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).tap()


def expect_move(page, number):
    expect(page.locator("#replay")).to_have_attribute("data-move", str(number))


def unfold(page):
    page.locator("#more summary").click()


def controls(page):
    """Those in sight below the bar."""
    shown = page.locator("main :is(a, button, select, summary):visible")
    return shown.evaluate_all("(all) => all.map((node) => node.ariaLabel ?? node.innerText)")


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def test_a_replay_is_driven_by_buttons_keys_and_the_scrubber(visit, short_game):
    page = visit(f"/games/{short_game.pk}/replay/?move=1")
    expect(page.locator("#caption")).to_contain_text("Took a hint here.")
    button(page, "Step forward").click()
    expect(pages.place(page, "a")).to_have_accessible_name("Pile A, from the top: 3.")
    expect(page.locator("#announcer")).to_contain_text("Parked the 3 on pile A.")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("Taken back later.")
    expect(page).to_have_url(re.compile(r"\?move=3$"))
    page.keyboard.press("End")
    expect_move(page, 6)
    page.keyboard.press("Home")
    expect_move(page, 0)
    page.get_by_role("slider").press("ArrowRight")
    expect_move(page, 1)

    box = page.locator("#scrubber").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 5 / 6, box["y"] - 90, steps=20)
    page.mouse.up()
    expect_move(page, 5)
    button(page, "Share this position").click()
    expect(page.locator("#link textarea")).to_have_value(re.compile(r"/replay/\?move=5$"))
    page.keyboard.press("Escape")
    unfold(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert play_record(read_record(download.value.path().read_bytes())) == short_game.position


@pytest.mark.quick
def test_a_replay_plays_at_the_chosen_speed_and_shortens_long_pauses(visit, short_game):
    times = [500, 2500, 3_600_000, 3_601_000, 3_602_000, 3_603_000]
    Game.objects.update(log=list(zip(short_game.moves, times, strict=True)))
    page = visit("")
    stop_the_clock(page)
    page.goto(f"/games/{short_game.pk}/replay/")
    unfold(page)
    page.get_by_label("Speed").select_option("real")
    button(page, "Play").click()
    for milliseconds, move in ((499, 0), (1, 1), (1999, 1), (1, 2), (3000, 3)):
        page.clock.run_for(milliseconds)
        expect_move(page, move)
    button(page, "Pause").click()
    page.clock.run_for(9000)
    expect_move(page, 3)
    page.get_by_label("Speed").select_option("4")
    button(page, "Play").click()
    page.clock.run_for(700)
    expect_move(page, 6)
    expect(button(page, "Play")).to_be_visible()


def test_a_review_fills_in_by_itself_and_leads_to_a_second_try(visit, ann):
    game, number = blundered_game(ann)
    page = visit(f"/games/{game.pk}/replay/", ann, **pages.PHONE, reduced_motion="reduce")
    button(page, "Review").tap()
    expect(page.locator("#review-status")).to_contain_text("The review is waiting")
    button(page, "Step forward").tap()
    expect_move(page, 1)
    work_off_reviews()

    page.locator("#chart .blunder").tap()
    expect_move(page, number)
    expect(page.locator("#caption")).to_contain_text("Blunder")
    lock = Review.objects.get().findings["lock"]
    expect(page.locator(".card.blamed")).to_have_count(len(lock["cards"]))
    assert pages.faults_in_both_themes(page) == []

    page.get_by_text("Full review").tap()
    page.locator(".moment").tap()
    expect(page.locator("#caption")).to_contain_text("locks the piles")
    expect(page.locator(".foundations")).to_be_in_viewport()
    better = game.deal.solution[number - 1]
    expect(page.locator(".hint-to")).to_have_attribute("data-place", better[1])

    button(page, "Watch the winning line").tap()
    page.keyboard.press("End")
    expect(page.locator(".foundation.complete")).to_have_count(4)
    unfold(page)
    expect(button(page, "Try again from here")).to_be_disabled()
    button(page, "Back to game").tap()
    expect_move(page, number - 1)
    button(page, "Try again from here").tap()
    pages.play(page, [better], pages.by_touch)
    assert Game.objects.get(mode="fork").moves == game.deal.solution[:number]


def test_a_turned_10_fits_its_card_in_a_replay_on_a_tall_phone(visit, ann):
    device = pages.PHONE | {"viewport": {"width": 390, "height": 844}}
    cards = "T" + STOCK_CARDS.replace("T", "", 1)
    game = play_moves(start(ann, make_deal(cards=cards)), ["resign"])
    rank = visit(f"/games/{game.pk}/replay/", ann, **device).locator(".turned .rank")
    expect(rank).to_have_text("10")
    share_of_width = """(rank) => {
      const text = new Range();
      text.selectNodeContents(rank);
      return text.getBoundingClientRect().width / rank.closest(".card").clientWidth;
    }"""
    assert rank.evaluate(share_of_width) < 0.75


def test_a_review_survives_a_server_that_does_not_answer(visit, ann):
    page = visit(f"/games/{finish(ann, make_deal(), 0).pk}/replay/")
    page.route("**/review", lambda route: route.abort())
    button(page, "Review").click()
    expect(page.locator("#review-status")).to_contain_text("not answering")
    page.unroute("**/review")
    eventually(Review.objects.exists)
    work_off_reviews()
    expect(page.locator("#findings")).to_contain_text("could still win when this game ended")
    page.reload()
    expect(page.locator("#findings")).to_be_visible()
    assert pages.faults_in_both_themes(page) == []


STEPPING = ["Step back", "Play", "Step forward"]


def test_ones_own_replay_has_few_controls_and_keys_only_with_a_keyboard(visit, short_game, ann):
    for device, keys in ((pages.PHONE, 0), (pages.DESKTOP, 1)):
        page = visit(f"/games/{short_game.pk}/replay/", ann, **device)
        expect(page.locator("#caption")).to_have_text("The start.")
        assert controls(page) == [*STEPPING, "Review", "More"]
        expect(page.locator("#more summary")).to_be_in_viewport(ratio=1)
        expect(button(page, "Keys")).to_have_count(keys)


def test_a_friends_replay_opens_where_the_games_part_and_finds_the_way_back(visit, short_game, bob):
    play_moves(start(bob, short_game.deal), ["s1", "sd", "sd", "sa", "resign"])
    page = visit(f"/games/{short_game.pk}/replay/", bob, **pages.PHONE)
    words = "differ at card 3, the 4. .ann. parked it on an empty pile. You parked it on the 3"
    expect(page.locator("#caption")).to_have_text(re.compile(words))
    expect(pages.place(page, "s").locator(".rank")).to_have_text("4")
    expect(pages.place(page, "b").locator(".chooser")).to_have_text("ann")
    expect(pages.place(page, "a").locator(".chooser")).to_have_text("You")
    expect(page.locator("#link textarea")).to_have_value(re.compile(r"\?move=4$"))
    assert controls(page) == [*STEPPING, "Compare", "More"]
    unfold(page)
    expect(page.get_by_label("Speed")).to_be_in_viewport()
    assert pages.faults_in_both_themes(page) == []

    button(page, "Step forward").tap()
    expect(page.locator("#caption")).to_contain_text("Parked the 4 on pile B.")
    expect(page.locator(".chooser")).to_have_count(0)
    page.keyboard.press("Home")
    expect(page).to_have_url(re.compile(r"\?move=0$"))
    page.reload()
    expect(page.locator("#caption")).to_have_text("The start.")
    page.locator(".flag").tap()
    expect(page.locator("#caption")).to_have_text(re.compile(words))
    expect(page).to_have_url(re.compile("/replay/$"))


def test_two_games_are_compared_in_step_on_a_phone(visit, short_game, bob):
    play_moves(start(bob, short_game.deal), ["s1", "sd", "sd", "sa", "resign"])
    page = visit(f"/games/{short_game.pk}/replay/", bob, **pages.PHONE)
    follow(page, "Compare")
    told = page.locator("#caption p")
    theirs = re.compile("ann. parked it on an empty pile")
    expect(told).to_have_text(
        ["Your games first differ at card 3, the 4.", "You parked it on the 3.", theirs]
    )
    assert controls(page)[2:] == STEPPING
    button(page, "Step forward").tap()
    expect(told).to_have_text(["Card 4: 5.", "Parked the 5 on pile A.", "Ended with 5 cards home."])
    assert pages.faults_in_both_themes(page) == []
    follow(page, "bob")
    expect_move(page, 4)


def test_a_dailys_board_leads_to_the_solver_the_field_and_the_house(visit, ann):
    game, _ = blundered_game(ann, make_daily)
    make_house_game(game.deal)
    page = visit("/daily/today/", ann, **pages.PHONE)
    follow(page, "Solver's line")
    page.keyboard.press("End")
    expect(page.locator(".foundation.complete")).to_have_count(4)
    assert pages.faults_in_both_themes(page) == []

    follow(page, "Back to Daily")
    follow(page, "How the field played")
    expect(page.locator("#field")).to_contain_text("1 lost game is waiting")
    storing.trace_losses(game.deal.pk, 1)
    expect(page.locator(".worst")).to_contain_text("1 game")
    assert pages.faults_in_both_themes(page) == []

    page.goto(f"/games/{game.pk}/compare/?player=nobody")
    assert pages.faults_in_both_themes(page) == []
    follow(page, "Test Bot")
    expect(page.locator(".half")).to_have_count(2)
