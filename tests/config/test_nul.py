"""PostgreSQL refuses a NUL in any text, so these bite under TEST_DATABASE=postgresql."""

import re

import pytest
from django.test import Client

from tests.support.clients import signed_in
from tests.support.environment import ROOT
from tests.support.factories import make_deal
from tests.support.forms import forms_on
from tests.support.puzzles import make_puzzle
from tests.support.world import World, all_routes

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NUL = "a%00b"
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>|\(\?P<(\w+)>[^)]*\)")


@pytest.fixture
def world():
    world = World()
    make_puzzle()
    world.me.is_staff = world.me.is_superuser = True
    world.me.save()
    return world


def pages(world):
    plain = [f"/{route}" for route in all_routes() if "admin/" in route and "<" not in route]
    return [*world.addresses().values(), *plain]


@pytest.mark.slow
def test_in_any_part_of_any_address(world):
    client, tried = signed_in(world.me), 0
    known = {"object_id": world.me.pk, "content_type_id": 1, "uidb36": 1, "key": "k", "id": 1}
    for route in all_routes():
        plain = PARAMETER.sub(lambda found: f"<{found[1] or found[2]}>", route)
        plain = plain.replace("^", "").replace("$", "")
        for name in re.findall(r"<(\w+)>", plain):
            address = world.address(plain, **known | {name: NUL})
            for send in (client.get, client.post):
                assert send(address).status_code < 500, address
            tried += 1
    assert tried > 50


@pytest.mark.slow
def test_in_any_query_parameter(world):
    source = "".join(path.read_text() for path in (ROOT / "frontend").rglob("*.py"))
    names = {"q", "next", "email", "o", "username", *re.findall(r'GET(?:\.get\(|\[)"(\w+)', source)}
    assert {"name", "next"} <= names
    client = signed_in(world.me)
    for page in pages(world):
        for query in ("&".join(f"{name}={NUL}" for name in names), f"q={NUL}&name={NUL}"):
            assert client.get(f"{page}?{query}").status_code < 500, page


@pytest.mark.slow
def test_in_the_cookies(world, settings):
    def get(page, *names):
        cookies = "; ".join(f'{name}="abcdefgh\\000"' for name in names)
        return Client().get(page, HTTP_COOKIE=cookies)

    for page in [*pages(world), "/nothing/"]:
        assert get(page, settings.CSRF_COOKIE_NAME, "messages").status_code < 500, page
        refused = get(page, settings.SESSION_COOKIE_NAME)
        assert (refused.status_code, refused.cookies["sessionid"].value) == (400, ""), page


@pytest.mark.slow
def test_in_any_field_of_any_form(world):
    make_deal(grade=1)  # for a newcomer's Play
    tried = set()
    for client in (Client(), signed_in(world.me)):
        for form in [form for page in pages(world) for form in forms_on(client, page)]:
            for name in form.fields.keys() - {"csrfmiddlewaretoken"}:
                if "logout" not in form.action and (form.action, name) not in tried:
                    tried.add((form.action, name))
                    assert form.send(client, **{name: "a\0b"}).status_code < 500, (form, name)
    assert len(tried) > 20


@pytest.mark.parametrize(
    "path", ["games/{}/", "races/{}/", "boards/daily/{}/", "boards/levels/{}/1/"]
)
def test_in_a_sockets_address_and_cookie(open_socket, path):
    socket = open_socket(f"/ws/{path.format(NUL)}", session='"abcdefgh\\000"')
    assert 4400 <= socket.close_code() < 4500
