"""A tournament's deals. Callers have found the tournament as this viewer."""

from contextlib import nullcontext

from django.utils.translation import gettext as _

from game import play
from game.contest_kinds import Phase
from game.models import Game
from game.service.refusals import NotFound
from game.service.viewer import Viewer

from ..contests import roster
from .models import Round, Tournament


def find(tournament: Tournament, number: int) -> Round:
    for each in tournament.rounds.select_related("deal"):
        if each.number == number:
            return each
    raise NotFound(_("This tournament has no such deal."))


def find_opened(tournament: Tournament, number: int) -> Round:
    if not (found := find(tournament, number)).deal.is_open:
        raise NotFound(tournament.rules.wrong_phase[Phase.WAITING])
    return found


def start(tournament: Tournament, number: int, player_id: int) -> Game:
    """The player's one attempt at this deal, new or begun. It joins them, if there is room."""
    found = find(tournament, number)
    tournament.require_phase(Phase.RUNNING)
    roster.join(tournament, player_id)
    # The first Start takes turns with calling it off, which would put the deal back in the pool.
    with nullcontext() if found.seen else roster.changing(tournament):
        # Time may have run out while waiting for a lock.
        tournament.require_phase(Phase.RUNNING)
        if not found.seen:
            tournament.rounds.filter(pk=found.pk).update(seen=True)
        return play.start(Viewer(player_id), found.deal, tournament.rules.mode)
