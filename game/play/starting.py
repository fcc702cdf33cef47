from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from accounts import zones
from accounts.models import User

from .. import modes
from ..deals import catalog
from ..engine import RESIGN, Mark, Position, Status
from ..models import Deal, Encounter, Game
from ..service.refusals import Forbidden, Refusal, SignInRequired
from ..service.viewer import Viewer
from .seen_deals import note_stock_shown

ByCard = Mapping[int, Mark]


def start(viewer: Viewer, deal: Deal, mode: modes.Mode, *, unrank: bool = False) -> Game:
    """A new game, or the viewer's one attempt or unfinished game of this kind on the deal."""
    deadline = mode.idle_deadline() or deal.public_at
    own = Game.objects.of(viewer).filter(deal=deal, mode=mode.name)
    new = {"deal": deal, "mode": mode.name, "deadline": deadline, **viewer.as_owner}
    if mode.summed and viewer.user_id:
        new["local_date"] = zones.local_date(viewer.user_id)
    if mode.once:
        # Of two simultaneous Starts the unique constraint lets one in; the other finds its game.
        return own.get_or_create(defaults=new | _listing(viewer, mode.ranked))[0].current()
    if deal.rules.dated and not deal.is_public:
        raise Forbidden("daily_open", "A daily joins the archive at 02:00 UTC the next day.")
    with transaction.atomic():
        # The lock makes simultaneous starts take turns. A second game beside an unfinished one
        # would be a way to scout its stock.
        _, first = Encounter.objects.select_for_update().get_or_create(deal=deal, **viewer.as_owner)
        if mode.coach:
            note_stock_shown(viewer, deal, unrank=unrank)
        listing = _listing(viewer, mode.ranked and first and viewer.signed_in)
        seen = not first and deal.rules.scoutable
        return own.playing().first() or Game.objects.create(stock_seen=seen, **listing, **new)


def _listing(viewer: Viewer, counts: bool) -> dict[str, bool]:
    """A bot's game is never ranked, so nothing that is made of ranked games has to leave it out."""
    is_bot = counts and User.objects.filter(pk=viewer.user_id or 0, bot_account=True).exists()
    return {"ranked": counts and not is_bot, "bot_ranked": is_bot}


def start_daily(viewer: Viewer) -> Game:
    if not viewer.signed_in:
        raise SignInRequired("The daily needs an account. Sign in or sign up first.")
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
        raise Refusal("game_over", "Nothing is left to play here. Choose an earlier move.")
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
