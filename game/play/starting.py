from django.db import transaction
from django.utils import timezone

from accounts.models import User

from ..deals import calendar, catalog
from ..engine import RESIGN, Position, Status
from ..models import Deal, Encounter, Game
from ..service.refusals import Forbidden, SignInRequired
from ..service.viewer import Viewer
from .turns import settle


def start_daily(viewer: Viewer) -> Game:
    """The viewer's one attempt at today's daily, begun now or earlier."""
    if not viewer.signed_in:
        raise SignInRequired("The daily needs an account. Sign in or sign up first.")
    deal = catalog.todays_daily()
    # Of two simultaneous Starts the unique constraint lets one in, and the other finds its game.
    game, _ = Game.objects.get_or_create(
        deal=deal,
        mode=Game.Mode.DAILY,
        player_id=viewer.user_id,
        defaults={"ranked": True, "deadline": calendar.closing_of(deal.daily.date)},
    )
    return settle(game)


def start_level(viewer: Viewer, deal: Deal) -> Game:
    return _resume_or_start(viewer, deal, Game.Mode.PRACTICE)


def start_archive(viewer: Viewer, deal: Deal) -> Game:
    if not deal.is_public:
        raise Forbidden("daily_open", "A daily joins the archive at 02:00 UTC the next day.")
    return _resume_or_start(viewer, deal, Game.Mode.ARCHIVE)


@transaction.atomic
def _resume_or_start(viewer: Viewer, deal: Deal, mode: Game.Mode) -> Game:
    # The lock makes simultaneous starts take turns. A second game beside an unfinished one
    # would be a way to scout its stock.
    _, first = Encounter.objects.select_for_update().get_or_create(deal=deal, **viewer.as_owner)
    unfinished = Game.objects.of(viewer).filter(deal=deal, mode=mode).playing().first()
    return unfinished or Game.objects.create(
        deal=deal,
        mode=mode,
        ranked=first and viewer.signed_in and mode == Game.Mode.PRACTICE,
        deadline=timezone.now() + calendar.IDLE_LIMIT,
        **viewer.as_owner,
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
        mode=Game.Mode.HOUSE,
        log=[[move, 0] for move in moves],
        v=len(moves),
        status=position.status,
        score=position.score().total,
        home=position.layout.home,
        started_at=moment,
        ended_at=moment,
        deadline=moment,
    )
