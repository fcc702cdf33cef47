import json

from accounts import export
from game import access, play
from game.models import Game
from game.service.viewer import Viewer
from tests.support.accounts import exported
from tests.support.clients import Visitor, session_of, signed_in
from tests.support.factories import finish, make_deal, start


def copies_of(game, count):
    fields = Game.objects.filter(pk=game.pk).values().get() | {"ranked": False}
    del fields["id"]
    return Game.objects.bulk_create(Game(**fields) for _ in range(count))


def test_a_long_export_takes_few_queries(ann, django_assert_max_num_queries):
    copies_of(finish(ann, make_deal(), 3), 1100)
    client = signed_in(ann)
    with django_assert_max_num_queries(40):
        chunks = list(client.post("/accounts/export/"))
    assert max(map(len, chunks)) < 2 * export.CHUNK_LENGTH
    games = json.loads(b"".join(chunks))["games"]
    assert len({game["game"] for game in games}) == len(games) == 1101


def test_the_server_streams_an_export_whole(site, ann, monkeypatch):
    monkeypatch.setattr(export, "ROWS_A_QUERY", 7)
    monkeypatch.setattr(export, "CHUNK_LENGTH", 1000)
    copies_of(finish(ann, make_deal(), 3), 50)
    visitor = Visitor(site)
    visitor.http.cookies["sessionid"] = session_of(ann)
    response = visitor.post("/accounts/export/")
    assert response.headers["Transfer-Encoding"] == "chunked"
    expected = exported(ann)
    assert list(response.json()) == list(expected)
    assert [each["game"] for each in response.json()["games"]] == [
        each["game"] for each in expected["games"]
    ]


def test_an_export_holds_just_the_stocks_that_access_allows(ann, daily):
    finish(ann, make_deal(), 1)
    finish(ann, daily, 1)
    play.start_fork(Viewer(ann.pk), daily, [])
    at_stake = start(ann, make_deal())
    [beside_it] = copies_of(at_stake, 1)
    play.move(beside_it, 0, "resign")
    held = {each["game"]: bool(each["deal"]) for each in exported(ann)["games"]}
    assert held == {game.pk: access.may_export_stock(game) for game in Game.objects.all()}
    assert sorted(held.values()) == [False, False, False, True, True]
