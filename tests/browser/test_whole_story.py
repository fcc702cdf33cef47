"""Two players on the production parts: PostgreSQL, Redis, a worker process and the ASGI server."""

from playwright.sync_api import expect

from tests.support import pages
from tests.support.pages import DESKTOP, PHONE, by_clicks, by_touch, place, play
from tests.support.processes import START_LIMIT
from tests.support.waiting import eventually


def sign_up(page, name):
    page.goto("/")
    page.get_by_role("link", name="Go to today's deal.").click()
    page.get_by_role("link", name="Sign up to play the daily").click()
    pages.sign_up(page, name)


def test_two_players_sign_up_play_compare_and_replay(stack, new_page):
    assert stack.run("migrate").returncode == 0
    url = stack.serve("--no-prepare").url
    ann, bob = new_page(url, **PHONE), new_page(url, **DESKTOP)
    assert ann.request.get("/healthz").status == 503
    worker = stack.start("worker")
    eventually(lambda: ann.request.get("/healthz").ok, START_LIMIT)
    # It would go on to mint every pool, which nobody here plays.
    worker.kill()
    [(solution,)] = stack.postgres.query(
        "SELECT solution FROM game_deal WHERE kind = 'daily' AND number = 1"
    )
    # Or her win, which is the solver's, would be held.
    stack.postgres.query("UPDATE game_deal SET lines = NULL RETURNING id")

    sign_up(ann, "ann")
    ann.get_by_role("button", name="Start today's deal").click()
    play(ann, solution, by_touch)
    expect(ann.locator("#result-heading")).to_have_text("Your first win!")

    sign_up(bob, "bob")
    assert bob.goto(f"{ann.url}replay/").status == 403
    bob.goto("/daily/today/")
    bob.get_by_role("button", name="Start today's deal").click()
    play(bob, ["sa", "sb"], by_clicks)
    bob.get_by_label("Menu").click()
    bob.locator("#resign").click()
    bob.locator(".question").get_by_role("button", name="Resign").click()
    bob.locator("#result summary").first.click()
    bob.locator("#result").get_by_role("link", name="Leaderboard").click()

    rows = bob.locator("table.scores tbody tr")
    expect(rows).to_contain_text(["ann", "bob", "Bot", "Bot", "Bot"])
    expect(bob.locator("tr.mine .rank")).to_have_text("2")
    bob.get_by_label("Replay the game of ann").click()
    expect(bob.locator("#caption")).to_contain_text("Your games first differ")
    bob.keyboard.press("Home")
    target = place(bob, solution[0][1]).locator(".card")
    before = int(solution[0][1].isdigit())
    expect(place(bob, "s").locator(".card")).to_be_visible()
    expect(target).to_have_count(before)
    bob.get_by_role("button", name="Step forward").click()
    expect(target).to_have_count(before + 1)
