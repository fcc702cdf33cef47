from datetime import timedelta
from importlib import import_module

from django.db.migrations.loader import MigrationLoader
from django.db.models import F

from game import play
from game.models import Encounter, Game
from game.service.viewer import Viewer
from tests.support.factories import make_deal, play_moves


def test_stored_games_whose_deal_was_met_earlier_are_found(ann, bob):
    deal, scouts = make_deal(), [Viewer(ann.pk), Viewer(guest="scout")]
    for viewer in scouts:
        play.note_stock_shown(viewer, deal)
    Encounter.objects.update(met_at=F("met_at") - timedelta(minutes=1))
    for viewer in [*scouts, Viewer(bob.pk), Viewer(guest="honest")]:
        play_moves(play.start_level(viewer, deal), ["resign"])
    Game.objects.update(stock_seen=False)
    apps = MigrationLoader(None).project_state(("game", "0014_stock_seen")).apps
    import_module("game.migrations.0015_fill_stock_seen").fill(apps, None)
    assert {game.owner for game in Game.objects.filter(stock_seen=True)} == set(scouts)
