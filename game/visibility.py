"""Whose name, profile and games are hidden from a viewer. Staff have no privilege.

A private player is shown only to the members of their leagues, less those whom they block.
A blocked player is hidden from whoever blocked them. Everyone sees themselves.
"""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple, Protocol, TypeAlias

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Block, User

from .models import Game
from .service.compiled import compiled
from .service.refusals import Forbidden
from .service.viewer import Viewer


class Reason(NamedTuple):
    code: str
    # What a list says in place of the name.
    label: StrOrPromise
    message: StrOrPromise


PRIVATE = Reason(
    "private_player",
    _("Private player"),
    _("This player's profile and games are only for their leagues."),
)
BLOCKED = Reason(
    "blocked_player",
    _("Blocked player"),
    _("You have blocked this player. You can undo that on your account page."),
)

# By the player's id.
Hidden: TypeAlias = dict[int, Reason]


class Listed(Protocol):
    """An account, or as much of one as a list keeps."""

    @property
    def pk(self) -> int: ...

    @property
    def private(self) -> bool: ...


def hidden_from_each(
    viewers: Collection[Viewer], players: Iterable[Listed]
) -> dict[Viewer, Hidden]:
    """In one query, and one more if any of the players is private."""
    listed = {player.pk: player.private for player in players}
    if not listed:
        return {viewer: {} for viewer in viewers}
    private = {pk for pk, is_private in listed.items() if is_private}
    accounts = {viewer.user_id for viewer in viewers if viewer.user_id}
    blocked: dict[int | None, set[int]] = defaultdict(set)
    for by, pk in _blocks_by(accounts) if accounts else []:
        blocked[by].add(pk)
    mates = set(_welcome_mates(private, accounts) if private and accounts else [])

    def hidden(me: int | None) -> Hidden:
        closed = (pk for pk in private - {me} if (pk, me) not in mates)
        # Private wins, or a block would tell which nameless line is whose.
        return dict.fromkeys(blocked[me] & listed.keys(), BLOCKED) | dict.fromkeys(closed, PRIVATE)

    return {viewer: hidden(viewer.user_id) for viewer in viewers}


@compiled
def _blocks_by(accounts: set[int]) -> QuerySet[Block, tuple[int, int]]:
    return Block.objects.filter(blocker__in=accounts).values_list("blocker", "blocked")


@compiled
def _welcome_mates(players: set[int], others: set[int]) -> QuerySet[User, tuple[int, int]]:
    """Each player with each of the others who shares a league and whom they have not blocked."""
    pairs = User.objects.filter(
        pk__in=players,
        memberships__left_at=None,
        memberships__league__memberships__player__in=others,
        memberships__league__memberships__left_at=None,
    ).annotate(mate=F("memberships__league__memberships__player"))
    block = Block.objects.filter(blocker=OuterRef("pk"), blocked=OuterRef("mate"))
    return pairs.filter(~Exists(block)).values_list("pk", "mate")


def hidden_from(viewer: Viewer, players: Iterable[Listed | None]) -> Hidden:
    """A guest has no name to hide, and the viewer's own needs no query."""
    others = [player for player in players if player and player.pk != viewer.user_id]
    return hidden_from_each([viewer], others)[viewer]


def require_shown(viewer: Viewer, *players: User | None) -> None:
    for reason in hidden_from(viewer, players).values():
        raise Forbidden(reason.code, reason.message)


def shown(viewer: Viewer, players: Iterable[User]) -> list[User]:
    """For a list that can do without the hidden ones."""
    hidden = hidden_from(viewer, players := list(players))
    return [player for player in players if player.pk not in hidden]


def games_shown(viewer: Viewer, games: Iterable[Game]) -> list[Game]:
    """Load them with `select_related("player")`."""
    games = list(games)
    hidden = hidden_from(viewer, (game.player for game in games))
    return [game for game in games if game.player_id not in hidden]


def as_seen(player: User, hidden: Hidden) -> User:
    """For a list in which a hidden player keeps a place: a copy, with a label for its name."""
    if not (reason := hidden.get(player.pk)):
        return player
    nameless = copy.copy(player)
    nameless.username, nameless.is_hidden = str(reason.label), True
    return nameless


def all_as_seen(viewer: Viewer, players: Iterable[User]) -> list[User]:
    hidden = hidden_from(viewer, players := list(players))
    return [as_seen(player, hidden) for player in players]
