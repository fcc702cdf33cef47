from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import zones
from accounts.models import User

from .. import modes
from ..deals import catalog
from ..engine import RESIGN, Mark, Position, Status
from ..models import Deal, Encounter, Game, GameQuerySet
from ..service.compiled import compiled
from ..service.refusals import Forbidden, Refusal, SignInRequired
from ..service.sessions import account_with
from ..service.viewer import Viewer
from .seen_deals import note_stock_shown
from .sql import insert

ByCard = Mapping[int, Mark]


def start(viewer: Viewer, deal: Deal, mode: modes.Mode, *, unrank: bool = False) -> Game:
    """A new game, or the viewer's one attempt or unfinished game of this kind on the deal."""
    if mode.once:
        # Of two Starts the unique constraint lets one in, and the other finds its game.
        attempt = _new_game(viewer, deal, mode, mode.ranked)
        return attempt if insert(attempt) else _begun(viewer, deal.pk, mode.name)[0].current()
    if deal.rules.dated and not deal.is_public:
        raise Forbidden("daily_open", _("A daily joins the archive at 02:00 UTC the next day."))
    with transaction.atomic():
        # The lock makes simultaneous starts take turns. A second game beside an unfinished one
        # would be a way to scout its stock.
        first = insert(Encounter(deal=deal, **viewer.as_owner))
        if not first:
            _lock_encounter(viewer, deal.pk)
        if mode.coach:
            note_stock_shown(viewer, deal, unrank=unrank)
        if unfinished := _unfinished(viewer, deal.pk, mode.name):
            return unfinished[0]
        game = _new_game(viewer, deal, mode, mode.ranked and first and viewer.signed_in)
        game.stock_seen = not first and deal.rules.scoutable
        if not insert(game):
            raise IntegrityError("A second attempt would have counted.")
        return game


@compiled
def _begun(viewer: Viewer, deal_id: int, mode: str) -> GameQuerySet:
    return Game.objects.of(viewer).filter(deal=deal_id, mode=mode)


@compiled
def _lock_encounter(viewer: Viewer, deal_id: int) -> QuerySet[Encounter, tuple[int]]:
    return Encounter.objects.of(viewer).filter(deal=deal_id).select_for_update().values_list("pk")


@compiled
def _unfinished(viewer: Viewer, deal_id: int, mode: str) -> GameQuerySet:
    return Game.objects.of(viewer).filter(deal=deal_id, mode=mode).playing().order_by("pk")


def _new_game(viewer: Viewer, deal: Deal, mode: modes.Mode, counts: bool) -> Game:
    """Unsaved."""
    accounts = account_with(viewer.user_id) if viewer.user_id and (counts or mode.summed) else []
    account = next(iter(accounts), None)
    # A bot's game is never ranked, so nothing that is made of ranked games has to leave it out.
    bot_ranked = counts and account is not None and account.bot_account
    deadline: Any = mode.idle_deadline() or deal.public_at
    return Game(
        deal=deal,
        mode=mode.name,
        ranked=counts and not bot_ranked,
        bot_ranked=bot_ranked,
        local_date=zones.today_of(account) if account and mode.summed else None,
        deadline=deadline,
        **viewer.as_owner,
    )


def start_daily(viewer: Viewer) -> Game:
    if not viewer.signed_in:
        raise SignInRequired(_("The daily needs an account. Sign in or sign up first."))
    return start(viewer, catalog.todays_daily(), modes.DAILY)


def start_level(viewer: Viewer, deal: Deal) -> Game:
    return start(viewer, deal, modes.LEVEL)


def start_fork(
    viewer: Viewer, deal: Deal, moves: list[str], marks: ByCard | None = None, coach: bool = False
) -> Game:
    """An unranked game from where these moves lead. The viewer has been admitted to the stock."""
    mode = modes.COACHED if coach else modes.FORK
    opening = list(deal.first_position().play_all(moves).moves)
    position = deal.first_position().play_all(opening)
    if position.status is not Status.PLAYING:
        raise Refusal("game_over", _("Nothing is left to play here. Choose an earlier move."))
    fork = {"deal": deal, "mode": mode.name, "opening": opening, **viewer.as_owner}
    untouched = Game.objects.playing().filter(v=0, hint_count=0, **fork).first()
    return untouched or Game.objects.create(
        mark_log=[[0, *each] for each in (marks or {}).items() if each[0] < position.placed],
        score=position.score().total,
        home=position.layout.home,
        deadline=timezone.now() + modes.IDLE_LIMIT,
        **fork,
    )


def record_house_game(bot: User, deal: Deal, ended: Position) -> Game:
    """Store a bot's finished game as of the moment when the deal opens."""
    moves = list(ended.moves)
    position = deal.first_position().play_all(moves)
    if position.status is Status.PLAYING:
        moves.append(RESIGN)
        position = position.play(RESIGN)
    moment = deal.opens_at or timezone.now()
    return Game.objects.create(
        deal=deal,
        player=bot,
        mode=modes.HOUSE.name,
        log=[[move, 0] for move in moves],
        v=len(moves),
        status=position.status,
        score=position.score().total,
        home=position.layout.home,
        started_at=moment,
        ended_at=moment,
        deadline=moment,
    )
