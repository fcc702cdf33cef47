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
    assert len(named) > 20
    assert page.locator(".turned .card").count() == 1
