"""Model players from Rookie Bot's strength to Master Bot's, and their games on rated deals.

Each judges its moves with the advisor's network and errors of its own size, fresh in every game.
Even without errors that falls short of Master Bot, so the strongest play as it does on some days.
A model's true strength is its mean score on other deals.
"""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple, TypedDict

import numpy as np

from benchmarks.players.coached import play_coached
from game.advisor.proving.prover import moves_by_ways
from game.engine import Level, Position, Status, shuffled_deal
from solver_tasks.players import grade, play_advisor
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.by_chips import play_by_chips, slipping
from solver_tasks.players.one_plan import ROOKIE, OnePlanPlayer
from solver_tasks.players.playing import play_out

PLAYERS, DAYS = 200, 20
DAILY_GRADES = ((1, 2, 2, 3, 4, 4, 5) * 3)[:DAYS]
NOISES = (0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85)
DEALS_FOR_STRENGTH, DEALS_FOR_MASTER = 1500, 100
# Each set of errors is kept in memory once drawn.
SETS_OF_ERRORS = 4096
FOLLOWER = "Only follows the chips"


class Model(NamedTuple):
    strength: float
    noise: float
    as_master: float  # the share of its games


class Day(TypedDict):
    cards: str
    scores: list[int]  # by player; a crowd repeats the models, with games of their own


def evenly_spread() -> list[Model]:
    """Mean scores in equal steps, weakest first."""
    rng = random.Random("strength")
    deals = [shuffled_deal(rng) for _ in range(DEALS_FOR_STRENGTH)]
    rookie, *means = (
        fmean(_score(player, cards, Level.CLASSIC, rng) for cards in deals)
        for player in (ROOKIE, *(OnePlanPlayer(False, noise) for noise in NOISES))
    )
    master = fmean(
        play_advisor(cards, Level.CLASSIC).score().total for cards in deals[:DEALS_FOR_MASTER]
    )
    assert means == sorted(means, reverse=True), "more noise should mean a weaker player"
    assert means[-1] <= rookie, "the most noise should mean Rookie Bot's strength or less"
    return [
        Model(
            strength,
            float(np.interp(strength, means[::-1], NOISES[::-1])),
            max(0.0, (strength - means[0]) / (master - means[0])),
        )
        for strength in np.linspace(rookie, master, PLAYERS).tolist()
    ]


def play_season(seed: str, models: list[Model], level: Level, grades: Sequence[int]) -> list[Day]:
    rng = random.Random(seed)
    season = []
    for wanted in grades:
        master = _masters_win(rng, level, wanted)
        cards = master.deal
        scores = [
            master.score().total
            if rng.random() < model.as_master
            else _score(OnePlanPlayer(False, model.noise), cards, level, rng)
            for model in models
        ]
        season.append(Day(cards=cards, scores=scores))
    return season


def chips_scores(cards: str, level: Level) -> dict[str, int]:
    """Of models that read the chips, weakest first. The coach stands in for a player's thought."""
    rng = random.Random(f"ratings {cards}")
    games = {
        "Slips 1 in 4": play_by_chips(cards, level, slipping(0.25, rng)),
        FOLLOWER: play_by_chips(cards, level),
        "Thinks on half its moves": play_coached(
            cards, level, heeds=lambda: rng.random() < 0.5
        ).end,
        "Thinks on every move": play_coached(cards, level).end,
    }
    return {name: game.score().total for name, game in games.items()}


def _masters_win(rng: random.Random, level: Level, wanted: int) -> Position:
    """On a deal chosen as minting would, but from a seed."""
    while True:
        if grade(cards := shuffled_deal(rng), level, [wanted]):
            ended = play_advisor(cards, level)
            if ended.status is Status.WON:
                return ended


def _score(player: OnePlanPlayer, cards: str, level: Level, rng: random.Random) -> int:
    """The game that `player.move` would play, without planning it anew at every move."""
    ways = player._ways(cards, level, rng.randrange(SETS_OF_ERRORS))
    moves = moves_by_ways(b"", [], cards[: len(ways)], ways)
    return play_out(Position.start(cards, level).play_all(moves), by_rank_range).score().total
