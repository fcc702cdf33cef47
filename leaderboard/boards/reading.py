"""Reading a board, in a number of queries that does not depend on its size."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, cached_property

from django.db.models import Count, Q

from accounts.models import User
from game import visibility
from game.models import Deal, Game, GameQuerySet
from game.service.viewer import Viewer

from ..models import Standing, Tally
from . import keys
from .entries import Entry, Page
from .options import Options
from .periods import Period
from .rankings import GroupRanking, Ranked, WholeRanking

ABOUT_PLAYER = ("username", "is_active", "private")


class Board:
    open_to_bots = False

    def __init__(self, key: str, among: Collection[int] | None) -> None:
        """`among` keeps the board to these players."""
        self.key = key
        self.among = among

    @cached_property
    def players_by_score(self) -> dict[int, int]:
        """Whatever a viewer's options leave out."""
        if self.among is None:
            return dict(Tally.objects.filter(board=self.key).values_list("score", "players"))
        lines = Standing.objects.filter(board=self.key, player__in=self.among)
        return dict(lines.values_list("score").annotate(Count("pk")))

    def page(self, viewer: Viewer, options: Options) -> Page:
        return self.pages([viewer], options)[viewer]

    def pages(self, viewers: list[Viewer], options: Options) -> dict[Viewer, Page]:
        """The same lines for several viewers, each with their own. Personal options take one."""
        ranking = self._ranking(viewers[0], options)
        own = ranking.lines_of({viewer.user_id for viewer in viewers if viewer.user_id})
        around = ranking.offset_of(own[0]) if options.around_me and own else None
        number, offset, length = options.select(around)
        lines = ranking.lines(offset, length)

        # Listed lines come last, so that they win if a game ended between the two reads.
        entry_of = self._entries({line.standing.player_id: line for line in [*own, *lines]})
        listed = (entry_of.get(line.standing.player_id) for line in lines)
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
        key = keys.of_bots(self.key)
        ranking = WholeRanking(keys.unhinted(key) if options.unhinted else key)
        is_whole = self.among is None and options.everyone
        if not (self.open_to_bots and is_whole and ranking.players):
            return Page([], None, 0, number, options.size)
        lines = ranking.lines((number - 1) * options.size, options.size)
        line_of = {line.standing.player_id: line for line in lines}
        entry_of = self._entries(line_of)
        entries = [replace(entry_of[pk], rank=None) for pk in line_of if pk in entry_of]
        return Page(entries, None, ranking.players, number, options.size)

    def all_entries(self, viewer: Viewer, most: int) -> list[Entry]:
        """From the top, in one piece, for a download."""
        # Not validated: the limit on a page's size is for requests.
        return self.page(viewer, Options.model_construct(size=most)).entries

    def _ranking(self, viewer: Viewer, options: Options) -> WholeRanking | GroupRanking:
        key = keys.unhinted(self.key) if options.unhinted else self.key
        among = self.among
        if chosen := options.players_for(viewer):
            among = chosen if among is None else chosen.intersection(among)
        return WholeRanking(key) if among is None else GroupRanking(key, among)

    def _entries(self, line_of: dict[int, Ranked]) -> dict[int, Entry]:
        players = User.objects.only(*ABOUT_PLAYER).in_bulk(line_of)
        return {
            pk: Entry(rank, players[pk], own.score, own.hints, own.games, own.wins)
            for pk, (rank, own) in line_of.items()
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
        games = self._games().with_rules(bot=True).order_by("-score", "-player_id")
        return [Entry(None, game.player, game.score, game=game) for game in games if game.player]

    def _entries(self, line_of: dict[int, Ranked]) -> dict[int, Entry]:
        return {
            player.pk: Entry(
                line_of[player.pk].rank, player, game.score, game.hint_count, game=game
            )
            for game in self._games().filter(
                Q(ranked=True) | Q(bot_ranked=True), player__in=line_of
            )
            if (player := game.player)
        }

    def _games(self) -> GameQuerySet:
        shown = ("score", "status", "home", "hint_count", "mode", "log", "started_at", "ended_at")
        games = Game.objects.filter(deal=self.deal).select_related("player__rating")
        about = (*ABOUT_PLAYER, "house_key", "bot_account", "rating")
        return games.only(*shown, *(f"player__{field}" for field in about))
