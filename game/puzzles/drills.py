"""A reviewed game's key positions, set again for its player. They are never rated."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from .. import access, advisor
from ..advisor.judging import MISTAKE, MOMENTS, NOT_BEST, WORTH_A_MOMENT, Verdict
from ..engine import STOCK, Level, Position
from ..engine.marks import on_piles
from ..models import Game, Review
from ..models.games import ENDED_AT
from ..service.advisors import STUDY
from ..service.viewer import Viewer
from ..study import reviews
from .answers import answers_of
from .building import build, update_reasons
from .models import Puzzle, Try

RECENT_GAMES = 10
AGAIN_AFTER = timedelta(days=1)
# Where the move played cost little, an answer must still win back this share of it.
_LEAST_GAIN = 0.25


def of_game(game: Game, findings: dict[str, Any]) -> list[Puzzle]:
    """One for each key move with a cause that the view alone shows, in the order of play."""
    costly = [number for number in findings["moments"] if _is_costly(findings["moves"][number - 1])]
    return [drill for number in costly if (drill := _at(game, number))]


def due(viewer: Viewer, level: Level) -> Puzzle | None:
    """A recent blunder that has not been put right. Asks for the review that would find more."""
    alike = [each for each in Level if each.piles == level.piles]
    own = Game.objects.of(viewer).filter(deal__level__in=alike)
    games = own.ended().select_related("deal").order_by(ENDED_AT.desc())
    recent = games[:RECENT_GAMES].current()
    done = Review.objects.filter(game__in=recent, findings__isnull=False)
    findings = dict(done.values_list("game", "findings"))
    if unreviewed := next((game for game in recent if game.pk not in findings), None):
        reviews.ask_for(unreviewed)
    resting = Q(right=True) | Q(tried_at__gt=timezone.now() - AGAIN_AFTER)
    tries = Try.objects.of(viewer).filter(resting, puzzle__game__in=recent)
    skipped = set(tries.values_list("puzzle__game", "puzzle__move_number"))
    blunders = (
        (game, number)
        for game in recent
        for number in _blunders(findings.get(game.pk))
        if (game.pk, number) not in skipped
    )
    for game, number in islice(blunders, MOMENTS):
        if access.may_export_stock(game) and (drill := _at(game, number)):
            return drill
    return None


def plays_added(puzzle: Puzzle) -> int:
    """How far a drill stands beyond its game's position, which its player has to be told."""
    if not (game := puzzle.game):
        return 0
    met = game.deal.first_position().play_all(game.moves[: puzzle.move_number - 1])
    return len(puzzle.view.moves) - len(met.view().moves)


def _is_costly(judged: dict[str, Any]) -> bool:
    """The losing move is a key move even where it was the best on the cards seen."""
    cost = judged["best_chance"] - judged["chance"]
    return judged["verdict"] in (Verdict.MISTAKE, Verdict.BLUNDER) or cost >= WORTH_A_MOMENT


def _blunders(findings: dict[str, Any] | None) -> Iterator[int]:
    if findings:
        moves = findings["moves"]
        yield from (at for at in findings["moments"] if moves[at - 1]["verdict"] == Verdict.BLUNDER)


def _at(game: Game, number: int) -> Puzzle | None:
    stored = Puzzle.objects.filter(game=game, move_number=number)
    if drill := stored.first():
        update_reasons(drill, STUDY.ask)
        return drill if _has_a_cause(drill) else None
    if not (drill := _built(game, number)) or not _has_a_cause(drill):
        return None
    drill.game, drill.move_number = game, number
    try:
        with transaction.atomic():
            drill.save()
    except IntegrityError:
        # Another request set it first, or the game was deleted.
        return stored.first()
    return drill


def _has_a_cause(drill: Puzzle) -> bool:
    return answers_of(drill)[drill.played].cause is not None


def _built(game: Game, number: int) -> Puzzle | None:
    position = game.deal.first_position().play_all(game.moves[: number - 1])
    played = game.moves[number - 1]
    if not _better_moves(position, played):
        return None
    while following := _past_a_harmless_play(position, played):
        position = following
    marks = on_piles(position, game.marks_by_card(number - 1))
    view, accepted = position.view(), _better_moves(position, played)
    return build(view, STUDY.ask(advisor.rate_moves, view), accepted, marks, played, STUDY.ask)


def _better_moves(position: Position, played: str) -> list[str]:
    """Those that are no mistake and clearly beat the move played, best first."""
    if played not in position.card_moves():
        return []
    chances = STUDY.ask(advisor.rate_moves, position.view())
    best = max(chances.values())
    cost = best - chances[played]
    margin = min(MISTAKE, cost * (1 - _LEAST_GAIN)) if cost >= NOT_BEST else 0
    return [move for move, chance in chances.items() if chance and best - chance < margin]


def _past_a_harmless_play(position: Position, played: str) -> Position | None:
    """A good pile play that leaves the same mistake open would be right without meeting it."""
    for move in _better_moves(position, played):
        if move[0] not in (STOCK, played[0]) and _better_moves(position.play(move), played):
            return position.play(move)
    return None
