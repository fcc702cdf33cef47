import re

from tests.support.factories import make_deal, start


def test_the_table_names_exactly_the_modules_that_its_first_draw_needs(visit, ann):
    page, fetched = visit("", ann), set()
    address = start(ann, make_deal()).get_absolute_url()
    html = page.request.get(address).text()
    named = set(re.findall(r'(?:rel="modulepreload" href|<script[^>]* src)="([^"]+)"', html))
    unaided = re.sub(r'<link rel="modulepreload"[^>]*>', "", html)
    page.route(f"**{address}", lambda route: route.fulfill(body=unaided, content_type="text/html"))
    # Chromium lets no page that was made up reach a local socket.
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.on("request", lambda request: fetched.update(re.findall(r"/static/.*\.js$", request.url)))
    # The rest is asked for after the first frame, which here never comes.
    page.add_init_script("requestAnimationFrame = () => 0")
    page.goto(address, wait_until="networkidle")
    assert named == fetched
    # On a slow phone each costs a cold table about 30 ms, and a warm one 5.
    assert 20 < len(named) <= 39
    assert page.locator(".turned .card").count() == 1


def test_the_daily_is_drawn_before_anything_waits_for_the_browsers_locale_data(visit, ann, daily):
    page = visit("", ann)
    # A page's first use of `Intl` takes a slow phone some 50 ms. Here it fails the test.
    page.add_init_script("delete window.Intl; Date.prototype.toLocaleString = null")
    page.add_init_script("setInterval = () => 0")
    page.goto(start(ann, daily).get_absolute_url())
    assert page.locator("#menu time[data-local]").count() == 1
    assert page.locator(".turned .card").count() == 1
