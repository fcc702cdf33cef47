"""Whether a player is getting better."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from ..models import ENDED_AT, GameQuerySet

GAMES_SHOWN = 50
GAMES_AVERAGED = 10


class Form(NamedTuple):
    """Over one reviewed game and those just before it."""

    at: datetime
    games: int
    accuracy: int  # in per cent


def form_of(games: GameQuerySet) -> list[Form]:
    """After each of the latest of these ended games that have an accuracy, oldest first."""
    latest = games.order_by(ENDED_AT.desc(), "pk")
    columns = latest.values_list(ENDED_AT, "review__findings__accuracy")
    newest_first = columns[: GAMES_SHOWN + GAMES_AVERAGED - 1]
    rows = [(at, accuracy) for at, accuracy in newest_first if accuracy is not None][::-1]
    ends = range(1, len(rows) + 1)[-GAMES_SHOWN:]
    return [_form(rows[max(0, end - GAMES_AVERAGED) : end]) for end in ends]


def _form(rows: Sequence[tuple[datetime, int]]) -> Form:
    return Form(rows[-1][0], len(rows), round(fmean(accuracy for _, accuracy in rows)))
