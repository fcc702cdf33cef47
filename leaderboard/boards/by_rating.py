"""The active players by rating. Equal ratings share a rank."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any, Self

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from game import visibility
from game.service.viewer import Viewer
from game.wording import formats

from ..ratings.models import Rating
from ..ratings.public import PublicRating, whole
from ..ratings.scale import ANCHORS
from .entries import Entry, Page, Player
from .options import Options
from .rankings import ranks

ACTIVE_FOR = timedelta(days=30)


@dataclass(frozen=True, kw_only=True)
class RatingEntry(Entry):
    """Its `score` is the rating."""

    rating: PublicRating

    @classmethod
    def of(cls, rank: int | None, user: User) -> Self:
        rating = PublicRating.of(user)
        return cls(rank, Player.of(user), rating.rating or 0, rating=rating)

    @property
    def detail(self) -> str:
        if self.rank is None:
            # Translators: of a bot's rating, which never changes.
            return _("Fixed")
        shown = self.rating
        deals = ngettext("{count} deal", "{count} deals", shown.deals)
        deviation = f"\N{PLUS-MINUS SIGN}{shown.deviation}"
        # Translators: of a rating that rests on few deals.
        sureness = _("Provisional") if shown.provisional else deviation
        return f"{sureness} \N{MIDDLE DOT} {deals.format(count=formats.number(shown.deals))}"

    def to_json(self) -> dict[str, Any]:
        named = {"rank": self.rank, "player": self.player.username, "player_id": self.player_id}
        return named | asdict(self.rating)


def page(viewer: Viewer, options: Options) -> Page:
    listed = _listed(viewer, options)
    ordered = listed.select_related("player").order_by("-rating", "player_id")
    own = ordered.filter(player=viewer.user_id).first() if viewer.user_id else None
    around = None
    if options.around_me and own:
        before = Q(rating__gt=own.rating) | Q(rating=own.rating, player__lt=own.pk)
        around = listed.filter(before).count()
    number, offset, length = options.select(around)
    entries = _entries(listed, list(ordered[offset : offset + length]), offset)
    me = next((each for each in entries if each.player.pk == viewer.user_id), None)
    if own and not me:
        [me] = _entries(listed, [own], 0)
    hidden = visibility.hidden_from(viewer, (each.player for each in entries))
    entries = [each.as_seen(hidden) for each in entries]
    return Page(entries, me, listed.count(), number, options.size)


def house() -> list[Entry]:
    bots = User.objects.filter(house_key__in=ANCHORS)
    entries: list[Entry] = [RatingEntry.of(None, bot) for bot in bots]
    return sorted(entries, key=lambda entry: -entry.score)


def _listed(viewer: Viewer, options: Options) -> QuerySet[Rating]:
    banned = User.objects.filter(is_active=False)
    listed = Rating.objects.filter(played_at__gte=timezone.now() - ACTIVE_FOR)
    if chosen := options.players_for(viewer):
        listed = listed.filter(player__in=chosen)
    return listed.exclude(player__in=banned)


def _entries(listed: QuerySet[Rating], lines: list[Rating], offset: int) -> list[Entry]:
    if not lines:
        return []
    ahead = listed.filter(rating__gte=whole(lines[0].rating) + 0.5).count()
    ranked = ranks(lines, lambda line: whole(line.rating), offset, ahead + 1)
    return [RatingEntry.of(rank, line.player) for rank, line in ranked]
