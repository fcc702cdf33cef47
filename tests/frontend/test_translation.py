"""A browser's "translate this page" must leave names alone."""

from html.parser import HTMLParser

import pytest
from django.test import Client

from accounts.models import User
from leaderboard.leagues.models import League
from leaderboard.tournaments.models import Tournament
from tests.support.clients import signed_in
from tests.support.factories import make_user
from tests.support.races import make_room
from tests.support.world import World

NAME = "Honeybadger"
NOT_WALKED = ("/api/",)
NO_END_TAG = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}


class Names(HTMLParser):
    """For each text in the body that holds the name, whether it is open to translation."""

    def __init__(self, html):
        super().__init__()
        self.translated, self.found = [True], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        says = "no" if tag in ("head", "script") else dict(attributes).get("translate")
        if tag not in NO_END_TAG:
            self.translated.append(self.translated[-1] if says is None else says != "no")

    def handle_endtag(self, tag):
        if tag not in NO_END_TAG:
            self.translated.pop()

    def handle_data(self, text):
        if NAME in text:
            self.found.append(self.translated[-1])


@pytest.mark.slow
def test_no_page_offers_a_players_or_a_leagues_name_for_translation(db, requested_tasks):
    world, stranger = World(), make_user("stranger")
    for player in User.objects.all():
        User.objects.filter(pk=player.pk).update(username=f"{NAME} {player.pk}")
    League.objects.update(name=NAME)
    Tournament.objects.update(name=NAME)
    pages = {**world.addresses(), "search": f"/together/?name={NAME}"}
    pages["waiting room"] = make_room(world.me, *world.others).get_absolute_url()
    pages["end screen"] = f"/games/{world.daily_game.pk}/result/"
    pages["race table"] = world.race_game.get_absolute_url()
    named, exposed = set(), set()
    for client in (signed_in(world.me), signed_in(stranger), Client()):
        for route, address in pages.items():
            if address.startswith(NOT_WALKED):
                continue
            response = client.get(address, follow=True)
            if response["Content-Type"].startswith("text/html"):
                found = Names(response.text).found
                named |= {route} if found else set()
                exposed |= {route} if any(found) else set()
    assert len(named) > 25
    assert exposed == set()
