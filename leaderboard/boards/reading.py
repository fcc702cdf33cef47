"""Reading a board, in a number of queries that does not depend on its size."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils.functional import cached_property

from accounts.models import User
from game import visibility
from game.models import Deal, Game
from game.service.compiled import compiled
from game.service.viewer import Viewer

from . import keys, played
from .entries import ABOUT_PLAYER, Entry, Page, Player
from .options import PAGE_SIZE, Options
from .periods import Period
from .rankings import GroupRanking, Ranked, WholeRanking, players_by_score
from .recent import recently


@dataclass(frozen=True)
class Top:
    """A board's first page, with nobody hidden yet."""

    entries: list[Entry]
    players: int
    # The `order` of each player's line, and that of the last if the page is full.
    orders: dict[int, tuple[Any, ...]]
    last: tuple[Any, ...] | None

    def agrees_with(self, player_id: int, own: Ranked | None) -> bool:
        """Whether it lists the player as they stand now, or rightly leaves them out."""
        belongs = own and (self.last is None or own.order <= self.last)
        return self.orders.get(player_id) == (own.order if own and belongs else None)


class Board:
    open_to_bots = False

    def __init__(self, key: str, among: Collection[int] | None) -> None:
        """`among` keeps the board to these players."""
        self.key = key
        self.among = among

    @cached_property
    def players_by_score(self) -> dict[int, int]:
        """Whatever a viewer's options leave out."""
        return players_by_score(self.key, self.among)

    def page(self, viewer: Viewer, options: Options) -> Page:
        return self.pages([viewer], options)[viewer]

    def recent_page(self, viewer: Viewer, options: Options) -> Page:
        """A `page` on which others' lines may be a second old. The viewer's own is never."""
        if not self._is_shared(options):
            return self.page(viewer, options)
        ranking, me = WholeRanking(self._key_for(options)), viewer.user_id or 0
        own = next(iter(ranking.lines_of([me])), None) if me else None
        top = recently(
            f"top:{ranking.board}:{options.size}",
            lambda: self._top(ranking, options.size),
            lambda kept: kept.agrees_with(me, own),
        )
        mine = next((each for each in top.entries if each.player.pk == me), None)
        players = top.players
        if me and top.last and not mine:
            # Below the page, so its count may be from before the viewer came or went.
            mine, players = self._entries({me: own}).get(me) if own else None, ranking.players
        hidden = visibility.hidden_from(viewer, (each.player for each in top.entries))
        return Page([each.as_seen(hidden) for each in top.entries], mine, players, 1, options.size)

    def pages(self, viewers: list[Viewer], options: Options) -> dict[Viewer, Page]:
        """The same lines for several viewers, each with their own. Personal options take one."""
        ranking = self._ranking(viewers[0], options)
        own = ranking.lines_of({viewer.user_id for viewer in viewers if viewer.user_id})
        around = ranking.offset_of(own[0]) if options.around_me and own else None
        number, offset, length = options.select(around)
        lines = ranking.lines(offset, length)

        # Listed lines come last, so that they win if a game ended between the two reads.
        entry_of = self._entries({line.player_id: line for line in [*own, *lines]})
        listed = (entry_of.get(line.player_id) for line in lines)
        entries = [entry for entry in listed if entry]
        hidden_from = visibility.hidden_from_each(viewers, (each.player for each in entries))

        @cache
        def as_seen(hidden: frozenset[tuple[int, visibility.Reason]]) -> list[Entry]:
            """Most viewers see the same, and share one list."""
            reasons = dict(hidden)
            return [entry.as_seen(reasons) for entry in entries]

        def page_for(viewer: Viewer) -> Page:
            seen, me = as_seen(frozenset(hidden_from[viewer].items())), viewer.user_id or 0
            return Page(seen, entry_of.get(me), ranking.players, number, options.size)

        return {viewer: page_for(viewer) for viewer in viewers}

    def bots(self, options: Options) -> Page:
        """Bot accounts, the best first and without ranks. A group of people has none."""
        number = options.bots_page or options.page
        ranking = WholeRanking(keys.of_bots(self._key_for(options)))
        is_whole = self.among is None and options.everyone
        if not (self.open_to_bots and is_whole and ranking.players):
            return Page([], None, 0, number, options.size)
        lines = ranking.lines((number - 1) * options.size, options.size)
        line_of = {line.player_id: line for line in lines}
        entry_of = self._entries(line_of)
        entries = [replace(entry_of[pk], rank=None) for pk in line_of if pk in entry_of]
        return Page(entries, None, ranking.players, number, options.size)

    def recent_bots(self, options: Options) -> Page:
        if not self._is_shared(options) or options.bots_page:
            return self.bots(options)
        return recently(f"bots:{self._key_for(options)}:{options.size}", lambda: self.bots(options))

    def all_entries(self, viewer: Viewer, most: int) -> list[Entry]:
        """From the top, in one piece, for a download."""
        # Not validated: the limit on a page's size is for requests.
        return self.page(viewer, Options.model_construct(size=most)).entries

    def _is_shared(self, options: Options) -> bool:
        """Whether these are the lines that most readers ask for. No others are worth keeping."""
        is_first = options.page == 1 and options.size <= PAGE_SIZE
        return is_first and self.among is None and not options.is_personal

    def _top(self, ranking: WholeRanking, size: int) -> Top:
        lines = ranking.lines(0, size)
        entry_of = self._entries({line.player_id: line for line in lines})
        return Top(
            entries=[entry_of[line.player_id] for line in lines if line.player_id in entry_of],
            players=ranking.players,
            orders={line.player_id: line.order for line in lines},
            last=lines[-1].order if len(lines) == size else None,
        )

    def _key_for(self, options: Options) -> str:
        return keys.unhinted(self.key) if options.unhinted else self.key

    def _ranking(self, viewer: Viewer, options: Options) -> WholeRanking | GroupRanking:
        key, among = self._key_for(options), self.among
        if chosen := options.players_for(viewer):
            among = chosen if among is None else chosen.intersection(among)
        return WholeRanking(key) if among is None else GroupRanking(key, among)

    def _entries(self, line_of: dict[int, Ranked]) -> dict[int, Entry]:
        players = players_among(line_of)
        return {
            pk: Entry(own.rank, players[pk], own.score, own.hints, own.games, own.wins)
            for pk, own in line_of.items()
            if pk in players
        }


class PeriodBoard(Board):
    """The sum of each player's dailies in a week, a month or all time."""

    open_to_bots = True

    def __init__(self, period: Period, among: Collection[int] | None = None) -> None:
        super().__init__(period.key, among)


class DealBoard(Board):
    def __init__(self, deal: Deal, among: Collection[int] | None = None) -> None:
        super().__init__(keys.of_deal(deal.pk), among)
        self.deal = deal
        self.open_to_bots = deal.rules.bot_accounts

    @property
    def players(self) -> int:
        return sum(self.players_by_score.values())

    def count_in(self, game: Game) -> None:
        """Make the counts allow for a result that the board has yet to be given."""
        if game.ranked and game.is_overdue:
            self.players_by_score[game.score] = self.players_by_score.get(game.score, 0) + 1

    def rank_of(self, score: int) -> int:
        return 1 + sum(count for other, count in self.players_by_score.items() if other > score)

    def house(self) -> list[Entry]:
        """The house's bots' results, which take no rank."""
        return played.by_house(self.deal.pk)

    def recent_house(self) -> list[Entry]:
        return recently(f"house:{self.key}", self.house)

    def _entries(self, line_of: dict[int, Ranked]) -> dict[int, Entry]:
        rank_of = {pk: line.rank for pk, line in line_of.items()}
        return {each.player.pk: each for each in played.by_players(self.deal.pk, rank_of)}


def players_among(player_ids: Collection[int]) -> dict[int, Player]:
    return {row[0]: Player(*row) for row in _players(list(player_ids))}


@compiled
def _players(player_ids: list[int]) -> QuerySet[User, Any]:
    return User.objects.filter(pk__in=player_ids).values_list(*ABOUT_PLAYER)
