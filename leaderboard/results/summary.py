"""What the end screen says about a finished game."""

from typing import NamedTuple

from django.db.models import QuerySet

from game.engine.score import CARD_POINTS, DIRECT_BONUS, HINT_COST, WIN_BONUS
from game.models import Game
from game.service.compiled import compiled
from game.service.viewer import Viewer

from ..boards.reading import DealBoard

BAND_WIDTH = 100
BANDS = 10


class ScoreLine(NamedTuple):
    label: str
    points: int


class Band(NamedTuple):
    low: int
    high: int
    players: int
    percent_of_tallest: int
    is_mine: bool


def score_lines(game: Game) -> list[ScoreLine]:
    score = game.position.score(game.hint_count)
    lines = [
        ScoreLine(f"{score.played} played home \xd7 {CARD_POINTS}", score.played * CARD_POINTS),
        ScoreLine(
            f"{score.direct} straight from the stock \xd7 {DIRECT_BONUS}",
            score.direct * DIRECT_BONUS,
        ),
    ]
    if score.won:
        lines.append(ScoreLine("The win", WIN_BONUS))
    if score.hints:
        label = f"{score.hints} hint{'s' * (score.hints != 1)} \xd7 {HINT_COST}"
        lines.append(ScoreLine(label, -score.hints * HINT_COST))
    if (unfloored := sum(line.points for line in lines)) < 0:
        lines.append(ScoreLine("No score falls below 0", -unfloored))
    return lines


def percentile(board: DealBoard, game: Game) -> int | None:
    """The share of the other ranked players who scored less; None if there are none."""
    own = [game.score] if game.ranked else _ranked_scores(game.owner, game.deal_id)
    others = board.players - len(own)
    below = sum(count for score, count in board.players_by_score.items() if score < game.score)
    below -= sum(score < game.score for score in own)
    return 100 * below // others if others > 0 else None


@compiled
def _ranked_scores(owner: Viewer, deal_id: int) -> QuerySet[Game, int]:
    """After a retry, it is the player's first attempt that is on the board."""
    attempts = Game.objects.of(owner).filter(deal=deal_id, ranked=True).settled()
    return attempts.values_list("score", flat=True)


def distribution(board: DealBoard, game: Game) -> list[Band]:
    counts = [0] * BANDS
    for score, players in board.players_by_score.items():
        counts[_band_of(score)] += players
    return [
        Band(
            low=band * BAND_WIDTH,
            high=(band + 1) * BAND_WIDTH - (band < BANDS - 1),
            players=players,
            percent_of_tallest=players and max(4, 100 * players // max(counts)),
            is_mine=band == _band_of(game.score),
        )
        for band, players in enumerate(counts)
    ]


def _band_of(score: int) -> int:
    return min(score // BAND_WIDTH, BANDS - 1)
