"""What the end screen says about a finished game."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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
    # Translators: a number of cards, on a line of the score's sum.
    played = ngettext("{count} played home", "{count} played home", score.played)
    # Translators: a number of cards that went home unparked, on a line of the score's sum.
    direct = ngettext(
        "{count} straight from the stock", "{count} straight from the stock", score.direct
    )
    lines = [_times(played, score.played, CARD_POINTS), _times(direct, score.direct, DIRECT_BONUS)]
    if score.won:
        # Translators: the bonus for winning, on a line of the score's sum.
        lines.append(ScoreLine(_("The win"), WIN_BONUS))
    if score.hints:
        hints = ngettext("{count} hint", "{count} hints", score.hints)
        lines.append(_times(hints, score.hints, -HINT_COST))
    if (unfloored := sum(line.points for line in lines)) < 0:
        lines.append(ScoreLine(_("No score falls below 0"), -unfloored))
    return lines


def _times(label: str, count: int, points: int) -> ScoreLine:
    return ScoreLine(f"{label.format(count=count)} \xd7 {abs(points)}", count * points)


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
