"""Two games of one deal, kept in step by stock card."""

from collections.abc import Collection
from itertools import zip_longest
from typing import Any

from django.db.models import Q

from accounts.models import User

from .. import access, attempts, modes, visibility
from ..engine import STOCK_SIZE, Fact
from ..engine.lines import placements, standing_steps
from ..models import ENDED_AT, Deal, Game, GameQuerySet
from ..service.viewer import Viewer
from ..wording import say
from ..wording.partings import name_of
from .partings import Parting, Played, find_parting
from .replays import replay

MOST_CHOICES = 5


def comparison(viewer: Viewer, first: Game, second: Game) -> dict[str, Any]:
    """Step 0 is the start, step n follows the nth stock card, and the last shows both ends."""
    ends = len(first.moves), len(second.moves)
    steps = [
        [mine or ends[0], theirs or ends[1]]
        for mine, theirs in zip_longest(_placed_at(first), _placed_at(second))
    ]
    return {
        "games": [replay(first), replay(second)],
        "steps": [[0, 0], *steps, list(ends)],
        "parting": parting_told(viewer, first, second),
    }


def _placed_at(game: Game) -> list[int]:
    steps = standing_steps(game.deal.first_position(), game.moves)
    return [step.number for step in placements(steps)]


def parting_told(viewer: Viewer, first: Game, second: Game) -> dict[str, Any]:
    """Where two ended games part, as a page says and draws it. If they never do, at the start."""
    games, deal = (first, second), first.deal
    players = [_player(viewer, game) for game in games]
    you = sum(player["you"] for player in players) == 1
    one, other = (Played(game.moves, game.status) for game in games)
    by_chips = all(game.mark_log for game in games)
    parting = find_parting(deal.first_position(), one, other, by_chips)
    if not parting:
        lead = Fact("never_part" if first.position.moves else "never_begun", you=you)
        return {"card": 0, "move": 0, "lead": say(lead), "choices": []}
    choices = [
        {"who": name_of(player), "words": say(fact | player), "place": place, "card": card}
        for player, (fact, place, card) in zip(players, parting.choices, strict=True)
    ]
    lead_words = say(_lead(parting, deal) | {"you": you})
    return {
        "card": parting.card,
        "move": parting.moves_made,
        "lead": lead_words,
        "choices": choices,
    }


def _player(viewer: Viewer, game: Game) -> dict[str, Any]:
    if access.owns(viewer, game):
        return {"you": True}
    return {"you": False, "name": game.player.username if game.player else ""}


def _lead(parting: Parting, deal: Deal) -> Fact:
    if parting.card > STOCK_SIZE:
        return Fact("part_after_stock")
    if any(choice.card for choice in parting.choices):
        return Fact("part_before_card", count=parting.card)
    return Fact("part_at_card", count=parting.card, rank=deal.cards[parting.card - 1])


def own_result(viewer: Viewer, deal: Deal) -> Game | None:
    """The viewer's game that counted on the deal, once it has ended."""
    game = attempts.that_stands_on(viewer, deal.pk)
    return game if game and not game.is_playing else None


def own_games(viewer: Viewer, game: Game) -> list[Game]:
    """The viewer's other games on the deal: the one that counted, then the latest."""
    return _others(game).of(viewer).order_by("-ranked", ENDED_AT.desc())[:MOST_CHOICES].current()


def best_games(viewer: Viewer, game: Game, among: Collection[int] | None) -> list[Game]:
    """The top of the deal's board, or of its race. `among` keeps it to these players."""
    counted = _others(game, among).filter(Q(ranked=True) | Q(mode__in=modes.having(raced=True)))
    best = counted.order_by("-score", ENDED_AT)[: 4 * MOST_CHOICES].current()
    return visibility.games_shown(viewer, best)[:MOST_CHOICES]


def house_games(game: Game) -> list[Game]:
    return list(_others(game).with_rules(bot=True).order_by("-score"))


def game_by(viewer: Viewer, name: str, game: Game, among: Collection[int] | None) -> Game | None:
    """The named player's game that counted, or else their first."""
    if "\0" in name or not (player := User.objects.named(name)):
        return None
    if visibility.hidden_from(viewer, [player]):
        return None
    found = _others(game, among).filter(player=player).order_by("-ranked", "started_at").first()
    return found and found.current()


def _others(game: Game, among: Collection[int] | None = None) -> GameQuerySet:
    games = Game.objects.filter(deal=game.deal).ended().exclude(pk=game.pk).select_related("player")
    return games if among is None else games.filter(player__in=among)
