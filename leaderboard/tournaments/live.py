"""A tournament's standings, and each of its deals' boards, live."""

from collections.abc import Collection
from typing import Any

from accounts.models import User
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
        house, names = board.house(), latest_to_join(board)
        return Snapshot(board, admitted, house, tournament.is_over, facts(board), names)

    deal_ids = [deal.pk] if deal else found.rounds.values_list("deal", flat=True)
    groups = [found.group, *map(keys.group_of, deal_ids)]
    if found.league:
        # It says when a viewer has lost the right to look.
        groups.append(found.league.group)
    return Source(f"{found.group}:{number}", groups, read)


class StandingsSocket(BoardSocket):
    find = staticmethod(find_source)


def facts(board: TournamentBoard) -> dict[str, Any]:
    """What the page shows around the table."""
    return {"phase": board.phase, "entrants": board.entrants().count()}


def latest_to_join(board: TournamentBoard) -> list[User]:
    """Shown in place of the table, until the start."""
    if board.phase is not Phase.WAITING:
        return []
    latest = board.entrants().filter(player__is_active=True).order_by("-pk")
    return [each.player for each in latest.select_related("player")[:NAMES_SHOWN]]
