"""The main journeys on a phone, by no word, so that they run in any language.

Each yields a name and the page wherever a player would stop to read.
"""

import random

from playwright.sync_api import expect

from game.engine import STOCK_CARDS, shuffled_deal
from game.learn.lessons import LESSONS
from game.puzzles.models import Puzzle
from game.study import reviews

from .factories import PASSWORD, finish, make_daily, make_deal, make_house_game, make_user, start
from .pages import by_touch, centre, wait_for_solid_chip, wait_for_v
from .puzzles import make_puzzle, wrong_move
from .races import game_of, running_race
from .studied_games import blundered_game, work_off_reviews

# The advisor may still be loading.
THINKING_MS = 200_000


def first_game(visit):
    """A guest wins by the stars, signs up and starts the daily."""
    make_deal(grade=1, cards=shuffled_deal(random.Random(2)))
    make_house_game(make_daily())
    page = visit("/", autoplay=True)
    yield "welcome", page
    page.locator("main .button.primary").tap()
    for left in range(47, -1, -1):
        wait_for_solid_chip(page, left)
        if page.locator("#message-text").inner_text():
            yield f"first game {left}", page
        page.touchscreen.tap(*centre(page.locator(".chip.main")))
        # Sooner is a double tap.
        page.wait_for_timeout(410)
    expect(page.locator("#result-heading")).to_be_visible()
    yield "won", page
    page.locator("#result summary").first.tap()
    yield "won, unfolded", page
    page.locator("#result a[href*=signup]").tap()
    page.locator("[name=username]").fill("newcomer")
    for password in ("12345", PASSWORD):
        page.locator("[name=password1]").fill(password)
        yield "sign-up", page
        with page.expect_navigation():
            page.locator("main form .button.primary").tap()
    page.goto("/daily/today/")
    yield "daily", page
    page.locator("main form .button.primary").first.tap()
    wait_for_v(page, 0)
    yield "daily's table", page


def table(visit):
    """The planner, a refusal, a hint, the menu and resigning."""
    game = start(player := make_user("ann"), make_deal(cards=STOCK_CARDS))
    page = visit(game.get_absolute_url(), player)
    wait_for_v(page, 0)
    for v, move in enumerate(("sa", "sb", "sc"), start=1):
        by_touch(page, move)
        wait_for_v(page, v)
    page.locator(".table-bar [aria-pressed]").tap()
    yield "planner", page
    page.locator(".table-bar [aria-pressed]").tap()
    by_touch(page, "c4")
    page.wait_for_selector("#message[data-tone=problem]")
    yield "refused", page
    page.locator("#hint").tap()
    yield "a hint's price", page
    page.locator(".question [value=yes]").tap()
    page.wait_for_selector("#message[data-tone=advice]", timeout=THINKING_MS)
    yield "hint", page
    page.keyboard.press("r")
    page.locator("[data-opens=menu]").tap()
    yield "menu", page
    page.locator("#menu [data-opens=language]").tap()
    yield "languages", page
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "keys", page
    page.keyboard.press("Escape")
    page.locator("[data-opens=menu]").tap()
    page.locator("#resign").tap()
    yield "resigning", page
    page.locator(".question [value=yes]").tap()
    expect(page.locator("#result-heading")).to_be_visible()
    yield "resigned", page


def study(visit):
    """A loss, its review and a comparison, a lesson, a puzzle and a race."""
    game, number = blundered_game(player := make_user("ann"))
    reviews.ask_for(game)
    work_off_reviews()
    other = finish(rival := make_user("bob"), game.deal)
    address = game.get_absolute_url()
    drawn_when = {
        "lost": (address, ".takeaway"),
        "review": (f"{address}replay/?review", "#findings"),
        "blunder": (f"{address}replay/?move={number}", "#findings"),
        "comparison": (f"{address}compare/{other.pk}/?card=20", ".pile .card"),
        "race": (game_of(player, running_race(player, rival)).get_absolute_url(), ".turned .card"),
        **{name: (f"/learn/{name}/", ".turned .card") for name in LESSONS},
    }
    page = visit(None, player)
    for name, (path, selector) in drawn_when.items():
        page.goto(path)
        page.wait_for_selector(selector, state="attached")
        yield name, page
    make_puzzle()
    page.goto("/puzzles/")
    page.wait_for_selector("[data-stage=asking]")
    yield "puzzle", page
    shown = Puzzle.objects.get(pk=page.locator("#table").get_attribute("data-puzzle"))
    by_touch(page, wrong_move(shown))
    page.wait_for_selector("[data-stage=wrong]")
    yield "puzzle missed", page


JOURNEYS = (first_game, table, study)
