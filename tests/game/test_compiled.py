from datetime import timedelta

import pytest
import time_machine
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from game import play
from game.models import Deal, Game
from game.service.compiled import compiled
from game.service.viewer import Viewer
from tests.support.factories import make_deal

pytestmark = pytest.mark.usefixtures("db")

GUEST = Viewer(guest="g" * 32)


@pytest.fixture
def games():
    viewers = [Viewer(User.objects.create_user(name).pk) for name in ("ann", "bob")] + [GUEST]
    deals = [make_deal() for _ in range(5)]
    return [play.start_level(viewer, deal) for viewer in viewers for deal in deals]


def own(viewer, deal_ids, since):
    games = Game.objects.of(viewer).filter(deal__in=deal_ids, started_at__gte=since)
    return games.select_related("deal", "player").order_by("pk")


def test_it_gives_the_rows_that_the_orm_gives(games):
    rows, deal_ids = compiled(own), [game.deal_id for game in games[:5]]
    seen = set()
    for viewer in [*{game.owner for game in games}, Viewer()]:
        for length in range(6):
            for since in (games[0].started_at, games[7].started_at):
                asked = viewer, deal_ids[:length], since
                got, expected = rows(*asked), list(own(*asked))
                assert [(x.pk, x.log, x.deadline, x.deal.solution, x.player) for x in got] == [
                    (x.pk, x.log, x.deadline, x.deal.solution, x.player) for x in expected
                ]
                seen.add(len(got))
    assert seen == set(range(6))


def test_it_builds_once_for_a_shape_and_reads_every_time(games, django_assert_num_queries):
    built = []

    @compiled
    def counts(player_id):
        built.append(player_id)
        theirs = Game.objects.filter(deal=OuterRef("pk"), player=player_id)
        return Deal.objects.filter(Exists(theirs)).values_list("kind").annotate(Count("pk"))

    ann, bob = games[0].player_id, games[5].player_id
    games[5].delete()
    with django_assert_num_queries(3):
        assert [counts(ann), counts(bob), counts(0)] == [[("level", 5)], [("level", 4)], []]
    assert len(built) == 1


def test_the_time_moves_on(games):
    playing = compiled(lambda viewer: Game.objects.of(viewer).playing())
    assert len(playing(GUEST)) == 5
    with time_machine.travel(games[-1].deadline + timedelta(seconds=1)):
        assert playing(GUEST) == []


@pytest.mark.parametrize("lookup", ["deadline__gt", "local_date"])
def test_it_refuses_a_date_that_would_stand_still(lookup):
    with pytest.raises(ValueError, match="would keep this date"):
        compiled(lambda: Game.objects.filter(**{lookup: timezone.now()}))()
