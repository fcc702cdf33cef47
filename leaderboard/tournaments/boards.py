"""A tournament's totals, and the boards of its deals.

A league's are cut down to its members when they are read, as its other tables are, so a return or
a lifted ban needs nothing put back.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import ngettext, pgettext

from game.contest_kinds import Phase
from game.engine import Status
from game.models import Deal, Game, GameQuerySet
from game.service.viewer import Viewer

from ..boards import keys
from ..boards.entries import Entry, Player
from ..boards.rankings import Ranked
from ..boards.reading import Board, DealBoard, players_among
from ..boards.spreadsheets import Cell
from . import queries
from .models import Entrant, Tournament

STEPS = 3
NAMES_A_STEP = 3


@dataclass(frozen=True, kw_only=True)
class TotalEntry(Entry):
    tournament_id: str
    # One for each deal. None until a game on it has ended, or if its result was taken off.
    scores: tuple[int | None, ...]

    @property
    def replay(self) -> str | None:
        if self.player_id is None:
            return None
        return reverse("tournament_player", args=[self.tournament_id, self.player_id])

    @property
    def detail(self) -> str:
        if len(self.scores) == 1:
            return pgettext("a game's outcome", "Won") if self.wins else ""
        added = " + ".join(str(score) for score in self.scores if score is not None)
        if None not in self.scores:
            return added
        # Translators: {scores} is a sum such as "850 + 320", from the deals played so far.
        detail = ngettext(
            "{scores} in {played} of {count} deal",
            "{scores} in {played} of {count} deals",
            len(self.scores),
        )
        return detail.format(scores=added, played=self.games, count=len(self.scores))

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"scores": self.scores}


@dataclass(frozen=True)
class PodiumStep:
    """Equal totals share one."""

    rank: int
    score: int
    named: list[Player]
    others: int


class TournamentBoard(Board):
    def __init__(self, tournament: Tournament) -> None:
        super().__init__(keys.of_tournament(tournament.pk), tournament.members())
        self.tournament = tournament
        self.rounds = list(tournament.rounds.select_related("deal"))

    @cached_property
    def phase(self) -> Phase:
        phase, unsettled = self.tournament.phase, self.games().with_rules(totalled=True).overdue()
        return Phase.COUNTING if phase is Phase.FINISHED and unsettled.exists() else phase

    def games(self) -> GameQuerySet:
        return Game.objects.filter(deal__in=[each.deal_id for each in self.rounds])

    def entrants(self) -> QuerySet[Entrant]:
        joined = self.tournament.entrants.all()
        return joined if self.among is None else joined.filter(player__in=self.among)

    def counts(self, player_id: int) -> bool:
        return self.among is None or player_id in self.among

    def may_be_cancelled(self) -> bool:
        return not (self.tournament.is_over or self.games().exists())

    def house(self) -> list[Entry]:
        """The bots' totals, which take no rank, and are secret until the deals open."""
        if not (self.tournament.week and self.tournament.has_begun):
            return []
        totals = self._totals(self.games().with_rules(bot=True), {})
        return sorted(totals.values(), key=lambda each: (-each.score, -each.player.pk))

    def podium(self, viewer: Viewer) -> list[PodiumStep]:
        """The first three places, once it has finished. A total of 0 wins nothing."""
        if self.phase is not Phase.FINISHED:
            return []
        top = self.all_entries(viewer, STEPS - 1 + NAMES_A_STEP)
        steps = []
        for (rank, score), entries in groupby(top, lambda each: (each.rank, each.score)):
            if rank and rank <= STEPS and score:
                named = [each.player for each in entries][:NAMES_A_STEP]
                others = max(0, self.players_by_score.get(score, 0) - len(named))
                steps.append(PodiumStep(rank, score, named, others))
        return steps

    def rows(self, viewer: Viewer) -> list[list[Cell]]:
        """The whole table under its headings, for a spreadsheet."""
        rows: list[list[Cell]] = [["Rank", "Player", "Total", *map(str, self.rounds), "Won"]]
        for each in self.all_entries(viewer, self.tournament.rules.capacity):
            assert isinstance(each, TotalEntry)
            rows.append([each.rank, each.player.username, each.score, *each.scores, each.wins])
        return rows

    def _entries(self, line_of: dict[int, Ranked]) -> dict[int, Entry]:
        counting = self.games().filter(ranked=True, player__in=line_of).settled()
        return self._totals(counting, line_of)

    def _totals(self, games: GameQuerySet, line_of: dict[int, Ranked]) -> dict[int, Entry]:
        results: dict[int, dict[int, tuple[int, bool]]] = defaultdict(dict)
        for pk, deal_id, score, status in games.values_list("player", "deal", "score", "status"):
            results[pk][deal_id] = score, status == Status.WON
        players = players_among(results)
        return {
            pk: TotalEntry(
                rank=line_of[pk].rank if pk in line_of else None,
                player=players[pk],
                score=sum(score for score, _ in own.values()),
                games=len(own),
                wins=sum(won for _, won in own.values()),
                tournament_id=self.tournament.pk,
                scores=tuple(own[r.deal_id][0] if r.deal_id in own else None for r in self.rounds),
            )
            for pk, own in results.items()
            if pk in players
        }


def board_of(game: Game) -> DealBoard:
    """What a game's end screen measures it against. One who is out of the league has no rivals."""
    among = _members_on(game.deal)
    return DealBoard(game.deal, among if among is None or game.player_id in among else set())


def rivals_shown(deal: Deal, viewer: Viewer) -> set[int] | None:
    """Nobody, to one who has a game's link but no way to its tournament. None for everyone."""
    if not deal.rules.listed and not queries.reachable_from(deal, viewer).filter(rounds__deal=deal):
        return set()
    return _members_on(deal)


def _members_on(deal: Deal) -> set[int] | None:
    tournament = None if deal.rules.listed else Tournament.objects.filter(rounds__deal=deal).first()
    return tournament.members() if tournament else None
