"""How someone does at puzzles."""

from typing import NamedTuple

from django.db.models import Count, Q

from ..service.viewer import Viewer
from .models import Puzzler, Try

PROVISIONAL_TRIES = 10


class Standing(NamedTuple):
    """`solved` and `tried` count first tries. With none tried, the rating is a newcomer's."""

    rating: int
    provisional: bool
    solved: int
    tried: int


def of(viewer: Viewer) -> Standing:
    puzzler = Puzzler.objects.of(viewer).first() or Puzzler()
    tries = Try.objects.of(viewer).filter(tried_at__isnull=False, puzzle__game=None)
    counts = tries.aggregate(solved=Count("pk", filter=Q(right=True)), tried=Count("pk"))
    return Standing(round(puzzler.rating), puzzler.rated_tries < PROVISIONAL_TRIES, **counts)


def locked(viewer: Viewer) -> Puzzler:
    """The viewer's row, held until the transaction ends."""
    return Puzzler.objects.select_for_update().get_or_create(**viewer.as_owner)[0]
