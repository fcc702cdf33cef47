"""The service worker, behind a link that can be cut."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import uvicorn
from django.core.asgi import get_asgi_application
from playwright.sync_api import expect

from config.server.static_files import with_static_files
from game.engine import STOCK_CARDS
from game.models import Game
from tests.support.factories import make_deal, start
from tests.support.link import Link
from tests.support.pages import PHONE, by_touch, faults_in_both_themes, place, play, wait_for_v
from tests.support.threads import address_of, serving_in_a_thread
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("requested_tasks")

CACHED = """async () => {
  const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({url}) => url);
}"""


@pytest.fixture
def link(site):
    with Link(site) as link:
        yield link


@pytest.fixture
def game(site, ann):
    return start(ann, make_deal(cards=STOCK_CARDS))


@pytest.fixture
def page(visit, link, game):
    """At the table, once the worker is in charge."""
    options = {"through": link, "service_workers": "allow"}
    page = visit(game.get_absolute_url(), game.player, **options, **PHONE)
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    return page


def empty_the_http_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def piles(page):
    return [place(page, name).locator(".card .rank").all_inner_texts() for name in "sabcd"]


def test_a_reload_shows_the_position_and_play_goes_on_with_no_move_lost(page, link):
    play(page, ["sa", "sb"], by_touch)
    link.cut()
    by_touch(page, "a1")
    by_touch(page, "sc")
    empty_the_http_cache(page)
    page.reload()
    expect(page.locator("#offline")).to_contain_text("Offline")
    assert piles(page) == [[], [], ["3"], ["4"], []]
    assert faults_in_both_themes(page) == []
    link.restore()
    wait_for_v(page, 4)
    play(page, ["sd"], by_touch)
    assert Game.objects.get().moves == ["sa", "sb", "a1", "sc", "sd"]


def test_the_app_opens_at_the_game_in_a_tunnel_where_requests_hang(page, link, game):
    play(page, ["sa"], by_touch)
    link.cut(silently=True)
    app = page.context.new_page()
    page.close()
    app.goto("/")
    expect(app.get_by_role("heading", name=str(game.deal))).to_be_visible()
    assert piles(app) == [["3"], ["2"], [], [], []]
    link.cut()
    link.restore()
    wait_for_v(app, 1)


def test_another_page_offers_the_game_and_opens_by_itself(page, link):
    link.cut()
    page.get_by_label("Leave the table").click()
    expect(page.get_by_role("heading", name="Offline")).to_be_visible()
    assert faults_in_both_themes(page) == []
    page.get_by_role("link", name="See your game").click()
    expect(place(page, "s").locator(".rank")).to_have_text("2")
    page.goto("/about/")
    link.restore()
    expect(page.get_by_role("heading", name="About")).to_be_visible()


def test_a_form_that_could_not_be_sent_comes_back_as_it_was_typed(page, link):
    page.goto("/leagues/new/")
    page.locator("[name=name]").fill("Night train")
    link.cut()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Offline")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("may not have gone through")
    link.restore()
    expect(page.locator("[name=name]")).to_have_value("Night train")
    expect(page.get_by_role("alert")).to_contain_text("may not have gone through")
    page.locator("[name=name]").press("Enter")
    expect(page.get_by_role("heading", name="Night train")).to_be_visible()


def test_back_to_a_refused_form_opens_it_and_does_not_blame_the_network(page):
    page.goto("/leagues/new/")
    page.locator("[name=name]").fill("Admin")
    page.keyboard.press("Enter")
    expect(page.locator(".errorlist")).to_be_visible()
    page.goto("/about/")
    page.go_back()
    assert page.locator("[name=name]").count() == 1
    expect(page.get_by_text("may not have gone through")).to_have_count(0)


@pytest.mark.parametrize("how", ["by the button", "as the link fails", "by the server"])
def test_nothing_of_an_account_is_kept_after_it_signs_out(page, link, game, how):
    play(page, ["sa"], by_touch)
    other = page.context.new_page()
    other.goto("/accounts/")
    assert game.pk in other.evaluate("JSON.stringify(localStorage)")
    if how == "by the server":
        other.context.clear_cookies()
        other.goto("/")
    else:
        if how == "as the link fails":
            link.cut()
        with other.expect_navigation():
            other.get_by_role("button", name="Sign out").click()
    link.cut()
    # The table that was left open must not store it again, once its storage has caught up.
    eventually(lambda: game.pk not in page.evaluate("JSON.stringify(localStorage)"))
    page.keyboard.press("b")
    other.goto(game.get_absolute_url())
    expect(other.get_by_role("heading", name="Offline")).to_be_visible()
    assert game.pk not in other.evaluate("JSON.stringify(localStorage)")
    assert {urlsplit(url).path.split("/")[1] for url in other.evaluate(CACHED)} == {"static"}


def test_signing_out_clears_the_accounts_other_tabs(visit, ann):
    left_open = visit("/accounts/email/", ann)
    left_open.locator("[name=email]").fill("ann@example.org")
    other = left_open.context.new_page()
    other.goto("/accounts/")
    other.get_by_role("button", name="Sign out").click()
    expect(left_open.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_browser_that_refuses_storage_is_not_taken_for_signed_out(visit, game):
    page = visit(None, game.player, **PHONE)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.goto(game.get_absolute_url())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.locator("#table").is_visible()
    play(page, ["sa"], by_touch)


@pytest.fixture
def release(settings, link):
    """`release()` puts a server behind the link whose static files have another address."""

    def put_out():
        settings.STATIC_VERSION, settings.STATIC_URL = "next", "/static/next/"
        application = with_static_files(get_asgi_application())
        config = uvicorn.Config(application, lifespan="off", log_config=None)
        link.target = urlsplit(address_of(servers.enter_context(serving_in_a_thread(config))))
        servers.callback(link.cut)
        link.cut()
        link.restore()

    with ExitStack() as servers:
        yield put_out


def test_a_release_leaves_an_open_table_its_files_and_then_replaces_them(page, release, settings):
    old = settings.STATIC_URL
    release()
    other = page.context.new_page()
    other.goto("/about/")
    assert "/static/next/" in other.content()
    registration = "navigator.serviceWorker.getRegistration()"
    eventually(lambda: other.evaluate(f"async () => (await {registration}).waiting !== null"))
    empty_the_http_cache(page)
    assert page.request.get(f"{old}css/result.css").status == 404
    assert page.evaluate(f"async () => (await fetch('{old}css/result.css')).ok")
    play(page, ["sa"], by_touch)

    later = page.context.new_page()
    page.close()
    other.close()

    def kept_releases():
        later.goto("about:blank")
        later.wait_for_timeout(300)
        later.goto("/about/")
        return later.evaluate("caches.keys()")

    eventually(lambda: kept_releases() == ["next"])


def test_without_a_service_worker_as_on_plain_http_a_reload_still_loses_no_move(visit, game):
    page = visit(None, game.player, **PHONE)
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(game.get_absolute_url())
    play(page, ["sa"], by_touch)
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.reload()
    by_touch(page, "a1")
    expect(page.locator("#table")).to_have_attribute("data-waiting", "")
    again = page.context.new_page()
    page.close()
    again.goto(game.get_absolute_url())
    wait_for_v(again, 2)
    assert Game.objects.get().moves == ["sa", "a1"]
