from urllib.robotparser import RobotFileParser

import pytest
from django.templatetags.static import static

from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

ALWAYS = {"about/", "privacy/", "favicon.ico"}
UNFURLED = {"shared/<str:game_id>/", "shared/<str:game_id>/preview.png"}
PUBLIC = {"", "how-to-play/", "learn/", "learn/<slug:theme>/"}


def may_fetch(robots, path):
    """By RFC 9309: the longest rule that matches decides, and `$` is the path's end."""
    rules = [line.split(": ") for line in robots.splitlines()[1:]]
    matches = [(len(rule), verb) for verb, rule in rules if f"{path}$".startswith(rule)]
    return max(matches)[1] == "Allow"


@pytest.mark.parametrize("private", [False, True])
def test_crawlers_are_let_into_these_routes_and_no_other(client, settings, private):
    addresses = World().addresses() | {"admin": "/admin/", "image": static("img/preview.png")}
    settings.PRIVATE = private
    robots, older = client.get("/robots.txt").text, RobotFileParser()
    older.parse(robots.splitlines())
    expected = ALWAYS | {"image"} | (set() if private else PUBLIC | UNFURLED)
    assert {route for route, path in addresses.items() if may_fetch(robots, path)} == expected
    # Not every parser knows `$`, which opens the front page.
    by_older = {route for route, path in addresses.items() if older.can_fetch("Bot", path)}
    assert by_older - {""} == expected - {""}


def test_what_a_crawler_may_fetch_has_no_name_or_is_not_indexed(client):
    world = World()
    addresses = world.addresses()
    for route in UNFURLED:
        assert client.get(addresses[route])["X-Robots-Tag"] == "noindex"
    for route in PUBLIC:
        client.cookies.clear()
        assert world.others[0].username not in client.get(addresses[route]).text
