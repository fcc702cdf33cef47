"""A tournament's standings, and each of its deals' boards, live."""

from collections.abc import Collection
from typing import Any

from game.contest_kinds import Phase
from game.service.viewer import Viewer

from ..boards import keys
from ..boards.consumers import BoardSocket
from ..boards.reading import DealBoard
from ..boards.sources import Snapshot, Source
from . import rounds
from .boards import TournamentBoard
from .models import Tournament

NAMES_SHOWN = 12


def find_source(viewer: Viewer, tournament_id: str, number: int | None = None) -> Source:
    found = Tournament.find(tournament_id, viewer)
    deal = None if number is None else rounds.find_opened(found, number).deal

    def read(viewers: Collection[Viewer]) -> Snapshot:
        tournament = Tournament.load(tournament_id)
        admitted = tournament.admitted(viewers)
        if deal:
            return Snapshot.of_deal(DealBoard(deal, tournament.members()), admitted)
        board = TournamentBoard(tournament)
        return Snapshot(board, admitted, board.house(), tournament.is_over, facts(board))

    deal_ids = [deal.pk] if deal else found.rounds.values_list("deal", flat=True)
    groups = [found.group, *map(keys.group_of, deal_ids)]
    if found.league:
        # It says when a viewer has lost the right to look.
        groups.append(found.league.group)
    return Source(f"{found.group}:{number}", groups, read)


class StandingsSocket(BoardSocket):
    find = staticmethod(find_source)


def facts(board: TournamentBoard) -> dict[str, Any]:
    """What the page shows around the table. Until the start, that is who has joined."""
    entrants = board.entrants()
    latest = entrants.filter(player__is_active=True).order_by("-pk")[:NAMES_SHOWN]
    waiting = board.phase is Phase.WAITING
    names = list(latest.values_list("player__username", flat=True)) if waiting else []
    return {"phase": board.phase, "entrants": entrants.count(), "names": names}
