"""The sign-in guard and the spoiler question, on every route that has one."""

import pytest
from django.test import Client

from game.models import Encounter
from tests.support.clients import signed_in
from tests.support.factories import make_user, start
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

BROWSER = {"Accept": "text/html,*/*"}


@pytest.mark.slow
def test_signing_in_never_leads_to_an_address_that_takes_only_post():
    world, guarded = World(), set()
    member = signed_in(world.me)
    for route, address in world.addresses().items():
        for send in (Client().get, Client().post):
            response = send(address, headers={"Referer": "http://testserver/together/?name=o"})
            if response.status_code == 302 and response.url.startswith("/accounts/login/?next="):
                guarded.add(route)
                page = Client().get(response.url).context["redirect_field_value"]
                assert member.get(page, follow=True).status_code == 200, route
    assert {"accounts/export/", "leagues/new/", "races/<str:race_id>/join/"} <= guarded


@pytest.mark.parametrize(
    ("sender", "page"),
    [
        ("http://testserver/accounts/?a=1", "/accounts/%3Fa%3D1"),
        ("http://example.org/x/", "/"),
        ("", "/"),
    ],
)
def test_a_form_sent_while_signed_out_leads_back_to_its_own_page(client, sender, page):
    response = client.post("/accounts/export/", headers={"Referer": sender})
    assert response.url == f"/accounts/login/?next={page}"


def test_every_page_asks_a_browser_before_it_shows_a_deal_not_yet_played():
    world, newcomer, asked = World(), make_user("newcomer"), set()
    client = signed_in(newcomer)
    for route, address in world.addresses().items():
        if not route.startswith("api/"):
            page = client.get(address, headers=BROWSER, follow=True).content.decode(
                errors="replace"
            )
            assert world.deal.cards not in page, route
            if "Play it first" in page:
                asked.add(address)
    assert len(asked) >= 7
    assert not Encounter.objects.filter(player=newcomer).exists()

    replay = f"/games/{world.game.pk}/replay/"
    assert world.deal.cards in client.post(replay, headers=BROWSER, follow=True).text
    assert not start(newcomer, world.deal).ranked
