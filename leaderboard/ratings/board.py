"""The active players by rating. Equal ratings share a rank."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from math import ceil
from typing import Any

from django.db.models import Q, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from accounts.models import User
from game.service.viewer import Viewer

from ..boards.entries import Entry, Page
from ..boards.options import Options
from ..boards.reading import LINES_BESIDE_ME
from ..models import Follow
from .models import Rating
from .scale import ANCHORS
from .shown import Shown, whole

ACTIVE_FOR = timedelta(days=30)


@dataclass(frozen=True)
class RatingEntry(Entry):
    """Its `score` is the rating."""

    @property
    def detail(self) -> str:
        if self.player.is_bot:
            return "Fixed"
        shown = Shown.of(self.player)
        deals = f"{shown.deals:,} deal{pluralize(shown.deals)}"
        sureness = "Provisional" if shown.provisional else f"\N{PLUS-MINUS SIGN}{shown.deviation}"
        return f"{sureness} \N{MIDDLE DOT} {deals}"

    def to_json(self) -> dict[str, Any]:
        named = {"rank": self.rank, "player": self.player.username, "player_id": self.player.pk}
        return named | asdict(Shown.of(self.player))


def page(viewer: Viewer, options: Options) -> Page:
    listed = _listed(viewer, options)
    ordered = listed.select_related("player").order_by("-rating", "player_id")
    own = ordered.filter(player=viewer.user_id).first() if viewer.user_id else None
    number, size = options.page, options.size
    first = (number - 1) * size
    if options.around_me and own:
        before = Q(rating__gt=own.rating) | Q(rating=own.rating, player__lt=own.pk)
        offset = listed.filter(before).count()
        number, first = offset // size + 1, max(0, offset - LINES_BESIDE_ME)
        size = offset - first + 1 + LINES_BESIDE_ME
    entries = _entries(listed, list(ordered[first : first + size]), first)
    me = next((each for each in entries if each.player.pk == viewer.user_id), None)
    if own and not me:
        [me] = _entries(listed, [own], 0)
    players = listed.count()
    return Page(entries, me, players, number, max(1, ceil(players / options.size)))


def house() -> list[Entry]:
    bots = User.objects.filter(house_key__in=ANCHORS)
    entries: list[Entry] = [RatingEntry(None, bot, ANCHORS[str(bot.house_key)]) for bot in bots]
    return sorted(entries, key=lambda entry: -entry.score)


def _listed(viewer: Viewer, options: Options) -> QuerySet[Rating]:
    options.require_allowed(viewer)
    banned = User.objects.filter(is_active=False)
    listed = Rating.objects.filter(played_at__gte=timezone.now() - ACTIVE_FOR)
    if options.following and viewer.user_id:
        follows = Follow.objects.filter(follower=viewer.user_id)
        listed = listed.filter(
            player__in=[viewer.user_id, *follows.values_list("followed", flat=True)]
        )
    return listed.exclude(player__in=banned)


def _entries(listed: QuerySet[Rating], lines: list[Rating], offset: int) -> list[Entry]:
    entries: list[Entry] = []
    for place, line in enumerate(lines, start=offset + 1):
        rating = whole(line.rating)
        if not entries:
            rank: int | None = 1 + listed.filter(rating__gte=rating + 0.5).count()
        elif rating < entries[-1].score:
            rank = place
        entries.append(RatingEntry(rank, line.player, rating))
    return entries
