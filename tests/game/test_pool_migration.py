from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.utils import timezone

from game import access
from game.contest_kinds import TOURNAMENT
from game.models import Game
from game.play import contests
from game.service.viewer import Viewer
from tests.support.factories import make_deal


def test_a_pooled_deal_that_has_a_game_leaves_the_pool_and_stays_guarded(ann, bob):
    begun, fresh = (make_deal("tournament", opens_at=None, public_at=None) for _ in range(2))
    end = timezone.now() + timedelta(hours=1)
    game = Game.objects.create(deal=begun, player=ann, mode="tournament", deadline=end)
    import_module("game.migrations.0019_begun_deals_leave_the_pool").give_back_their_windows(
        apps, None
    )
    assert list(contests.pool(TOURNAMENT, "classic")) == [fresh]
    deal = access.find_game(game.pk).deal
    assert deal.public_at == end
    assert not access.may_see_stock(Viewer(bob.pk), deal)
