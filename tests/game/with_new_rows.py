"""Run by `test_tables` in a copy of the project that has one more level and kind of deal."""

from django.core.management import call_command

from game import modes, play
from game.engine import Level
from game.models import Deal, Game
from game.service.viewer import Viewer
from solver_tasks import minting, players
from tests.support.clients import signed_in
from tests.support.factories import make_deal, play_moves
from tests.support.results import listed


def post(client, path, **message):
    return client.post(f"/api/v1/{path}", message, content_type="application/json").json()


def test_neither_needs_a_migration(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_the_level_is_offered_minted_advised_won_and_ranked(ann, requested_tasks, monkeypatch):
    monkeypatch.setattr(players.grading, "GAMES", 10)
    client = signed_in(ann)
    assert "Three piles and a peek" in client.get("/levels/").text
    assert "Three piles and a peek" in client.get("/races/").text
    minting.mint_level_deals(Level("glimpse"), 1)
    deal = Deal.objects.get()

    state = post(client, "games", mode="practice", level="glimpse")
    assert (state["view"]["piles"], state["view"]["next"]) == (["", "", ""], deal.cards[1])
    hint = post(client, f"games/{state['game']}/messages", type="hint", v=0)
    assert hint["move"] in state["legal"]

    game = play_moves(Game.objects.get(), deal.solution)
    assert play.release(game), "The solver's own line is held."
    assert "Your first win!" in client.get(f"/games/{game.pk}/result/").text
    assert listed(client, "levels/glimpse/1") == [(1, "ann")]
    assert "Glimpse" in client.get(f"/players/{ann.pk}/").context["rates"].by_series
    replay = client.get(f"/api/v1/games/{game.pk}/replay").json()
    assert (replay["piles"], replay["peeks"]) == (3, True)


def test_the_kind_of_deal_is_played_and_guarded_by_its_columns(ann, bob, requested_tasks):
    client, stranger, deal = signed_in(ann), signed_in(bob), make_deal("festival")
    game = play.start(Viewer(ann.pk), deal, modes.LEVEL)
    assert "Festival #1" in client.get(game.get_absolute_url()).text
    play_moves(game, deal.solution)

    assert "Your first win!" in client.get(f"/games/{game.pk}/result/").text
    assert client.get(deal.get_absolute_url()).status_code == 200
    [entry] = client.get("/api/v1/players/me/games").json()["entries"]
    assert entry["kind"] == "festival"
    assert stranger.get(deal.get_absolute_url()).status_code == 403
    assert "Festival #1" not in stranger.get(f"/players/{ann.pk}/").text
