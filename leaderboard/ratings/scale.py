"""The arithmetic of ratings. It needs no database.

Everyone who began a deal plays one match against its bar: the rating at which the field as a
whole did as expected. The score says how much of that match was won. Places alone would tell less,
since the order among winners is mostly luck. After changing the scale, run `rebuild_ratings`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull


class Skill(NamedTuple):
    rating: float
    deviation: float


class Group(NamedTuple):
    """Entrants with about the same skill."""

    skill: Skill
    players: int
    mean_score: float


NEWCOMER = Skill(1300.0, 350.0)
# By `house_key`. `python -m benchmarks.ratings` shows what the bots' scores earn.
ANCHORS = {"rookie": 1000, "club": 1400, "master": 1800, "points": 1900}

_CEILING = 1000  # of scores
_BETA = 300.0
# A score varies about a quarter as much as an outright win or loss, so it tells as much as four.
_MATCHES = 4
_MODEL = BradleyTerryFull(beta=_BETA, tau=15.0, gamma=lambda *match: _MATCHES)
# A person with this deviation says as much about a deal as a bot does.
_SETTLED = 150.0
# However many people play, together they count as no more than so many bots.
_MOST_FOR_PEOPLE = 1.0
_LOWEST_BAR, _HIGHEST_BAR = -3000.0, 6000.0


def after(skill: Skill, bar: float, score: float) -> Skill:
    """The library knows only whole wins and losses. Its update is linear between the two."""
    won, lost = _outcomes(skill, bar)
    change = lost.rating + score / _CEILING * (won.rating - lost.rating) - skill.rating
    return Skill(skill.rating + _MATCHES * change, won.deviation)


def expected_score(skill: Skill, bar: float) -> float:
    """The score that would leave the rating where it is."""
    won, lost = _outcomes(skill, bar)
    return _CEILING * (skill.rating - lost.rating) / (won.rating - lost.rating)


def bar_of(people: Sequence[Group], house: Mapping[str, int]) -> float:
    """`house` has the bots' scores by their keys. One without an anchor takes no part."""
    weights = [each.players * min(1, (_SETTLED / each.skill.deviation) ** 2) for each in people]
    cut = _MOST_FOR_PEOPLE / max(_MOST_FOR_PEOPLE, sum(weights))
    field = [
        (weight * cut, each.skill, each.mean_score)
        for weight, each in zip(weights, people, strict=True)
    ] + [(1.0, Skill(ANCHORS[key], 0), score) for key, score in house.items() if key in ANCHORS]
    low, high = _LOWEST_BAR, _HIGHEST_BAR
    while high - low > 0.01:
        bar = (low + high) / 2
        surplus = sum(
            weight * (score / _CEILING - _expected(skill, bar)) for weight, skill, score in field
        )
        low, high = (low, bar) if surplus > 0 else (bar, high)
    return low


def _outcomes(skill: Skill, bar: float) -> tuple[Skill, Skill]:
    """After a whole win, and after a whole loss."""
    return _match(skill, bar, [0.0, 1.0]), _match(skill, bar, [1.0, 0.0])


def _match(skill: Skill, bar: float, ranks: list[float]) -> Skill:
    teams = [[_MODEL.rating(*skill)], [_MODEL.rating(bar, 0.0)]]
    [player], _ = _MODEL.rate(teams, ranks=ranks)
    return Skill(player.mu, player.sigma)


def _expected(skill: Skill, bar: float) -> float:
    """The curve that the library's update uses. Its `predict_win` uses another."""
    return 1 / (1 + math.exp((bar - skill.rating) / math.hypot(skill.deviation, _BETA, _BETA)))
