"""Which puzzle someone gets next."""

import random
from collections import Counter

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ..engine import Level
from ..models import Game
from ..service import queues
from ..service.refusals import TryAgain
from ..service.viewer import Viewer
from ..study.habits import costly_themes
from ..themes import Theme
from ..wording.titles import theme_title
from . import drills, standing
from .models import Puzzle, PuzzleQuerySet, Try

# People come back when they solve a little more than half.
EASIER_BY = 75
NEAREST = 5
WEAK_THEME_SHARE = 0.5
# A weak theme gives way if its puzzles are all further than this from the wanted rating.
WEAK_THEME_REACH = 200
RECENT_TRIES = 30
PUZZLES_BETWEEN_DRILLS = 2


def serve(viewer: Viewer, theme: Theme | None = None, level: Level = Level.CLASSIC) -> Puzzle:
    """The same one until it is tried, so that asking again skips nothing."""
    if waiting := _waiting(viewer, theme, level):
        return waiting
    puzzle = choose(viewer, theme, level)
    with transaction.atomic():
        standing.locked(viewer).save(update_fields=["seen_at"])
        if waiting := _waiting(viewer, theme, level):
            return waiting
        met, is_new = Try.objects.get_or_create(puzzle=puzzle, **viewer.as_owner)
        if puzzle.is_drill and not is_new:
            met.met_at, met.tried_at, met.move = timezone.now(), None, ""
            met.save()
    return puzzle


def choose(viewer: Viewer, theme: Theme | None, level: Level) -> Puzzle:
    queues.request_throttled(queues.FIND_PUZZLES)
    puzzle = _fitting(viewer, theme, level)
    if not theme and (not puzzle or _is_time_for_a_drill(viewer)):
        puzzle = drills.due(viewer, level) or puzzle
    if not puzzle:
        raise TryAgain("pool_empty", _none_ready(theme))
    return puzzle


def _none_ready(theme: Theme | None) -> str:
    if not theme:
        return _("No new puzzle is ready yet. Try again soon.")
    # Translators: the gap is a theme's title, such as "Kings".
    message = _("No new puzzle on “{theme}” is ready yet. Try again soon.")
    return message.format(theme=theme_title(theme))


@transaction.atomic
def note_served(viewer: Viewer, puzzle: Puzzle) -> None:
    standing.locked(viewer).save(update_fields=["seen_at"])
    Try.objects.get_or_create(puzzle=puzzle, **viewer.as_owner)


def weak_themes(viewer: Viewer) -> Counter[Theme]:
    """Mistakes in games and failed puzzles weigh the same in all."""
    tries = Try.objects.of(viewer).filter(tried_at__isnull=False).order_by("-tried_at")
    recent = tries.values_list("puzzle__theme", "right")[:RECENT_TRIES]
    failed = Counter(Theme(theme) for theme, right in recent if not right)
    weights: Counter[Theme] = Counter()
    for costs in (dict(failed), dict(costly_themes(Game.objects.of(viewer)))):
        if total := sum(costs.values()):
            weights.update({theme: round(100 * cost / total) for theme, cost in costs.items()})
    return +weights


def _waiting(viewer: Viewer, theme: Theme | None, level: Level) -> Puzzle | None:
    untried = Try.objects.of(viewer).filter(tried_at=None).select_related("puzzle")
    served = untried.filter(puzzle__piles=len(level.piles))
    if theme:
        served = served.filter(puzzle__theme=theme, puzzle__game=None)
    first = served.order_by("met_at").first()
    return first.puzzle if first else None


def _is_time_for_a_drill(viewer: Viewer) -> bool:
    latest = Try.objects.of(viewer).order_by("-met_at").values_list("puzzle__game", flat=True)
    return not any(latest[:PUZZLES_BETWEEN_DRILLS])


def _fitting(viewer: Viewer, theme: Theme | None, level: Level) -> Puzzle | None:
    wanted = standing.of(viewer).rating - EASIER_BY
    pool = Puzzle.objects.pool().for_level(level)
    unmet = pool.exclude(pk__in=Try.objects.of(viewer).values("puzzle"))
    if theme:
        return _near(wanted, unmet.filter(theme=theme))
    if random.random() < WEAK_THEME_SHARE and (weak := weak_themes(viewer)):
        [weak_theme] = random.choices(list(weak), list(weak.values()))
        in_reach = unmet.filter(
            rating__range=(wanted - WEAK_THEME_REACH, wanted + WEAK_THEME_REACH)
        )
        if puzzle := _near(wanted, in_reach.filter(theme=weak_theme)):
            return puzzle
    return _near(wanted, unmet)


def _near(rating: float, puzzles: PuzzleQuerySet) -> Puzzle | None:
    above = puzzles.filter(rating__gte=rating).order_by("rating")[:NEAREST]
    below = puzzles.filter(rating__lt=rating).order_by("-rating")[:NEAREST]
    nearest = sorted([*above, *below], key=lambda each: abs(each.rating - rating))[:NEAREST]
    return random.choice(nearest) if nearest else None
