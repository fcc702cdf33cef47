import pytest
from bs4 import BeautifulSoup
from django.test import Client

from game.models import Game
from tests.support.clients import signed_in
from tests.support.factories import make_deal, play_moves, start

pytestmark = pytest.mark.usefixtures("db", "requested_tasks", "daily")


def buttons(client):
    page = BeautifulSoup(client.get("/").text, "html.parser")
    return [button.text for button in page.select("main .button")]


def play_with_the_coach(client):
    table = client.post("/games/new/", {"mode": "coached", "grade": 1})["Location"]
    return Game.objects.latest("started_at"), "data-teaching" in client.get(table).text


@pytest.mark.parametrize("has_account", [False, True])
def test_a_newcomer_has_one_button_and_is_taught_until_they_win(ann, has_account):
    for _ in range(3):
        make_deal(grade=1)
    client = signed_in(ann) if has_account else Client()
    assert buttons(client) == ["Play"]
    game, is_taught = play_with_the_coach(client)
    assert (buttons(client), is_taught) == (["Continue your game"], True)
    play_moves(game, ["resign"])
    assert buttons(client) == ["Play"]
    game, is_taught = play_with_the_coach(client)
    assert is_taught
    play_moves(game, game.deal.solution)
    assert "Top scores" in client.get("/").text
    assert not play_with_the_coach(client)[1]


def test_someone_who_has_played_alone_gets_the_daily_though_they_never_won(ann):
    play_moves(start(ann, make_deal()), ["resign"])
    assert "Start today's deal" in buttons(signed_in(ann))
