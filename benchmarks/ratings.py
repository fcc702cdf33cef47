"""How well ratings measure model players.

python -m benchmarks.ratings [--tuning] [--seasons 8] [--keep DIR]

`--tuning` plays the other deals, on which the scale was chosen. With `--keep`, games are saved as
they come, and a later run plays only those that are missing.
"""

import argparse
import operator
import random
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import correlation, fmean, pstdev
from typing import NamedTuple

import numpy as np

from benchmarks import rating_players
from benchmarks.disk_cache import Kept
from benchmarks.rating_players import DAILY_GRADES, DAYS, PLAYERS, Model
from game.engine import Level
from leaderboard.ratings import scale
from leaderboard.ratings.scale import Group, Skill
from solver_tasks.players import HOUSE_PLAYERS, HousePlayer

MISSED = 0.15  # the share of days, where a line does not say
CROWD, FEW, SEASONS_WITH_A_CROWD = 1000, 5, 2


class Contest(NamedTuple):
    house: dict[str, int]
    scores: dict[int, int]  # by player


Season = Sequence[Contest]


def rate(season: Season) -> dict[int, Skill]:
    """What `leaderboard.ratings.closing` stores, without a database."""
    skills: dict[int, Skill] = {}
    for house, scores in season:
        before = {player: skills.get(player, scale.NEWCOMER) for player in scores}
        bar = scale.bar_of([Group(before[each], 1, scores[each]) for each in scores], house)
        skills |= {each: scale.after(before[each], bar, scores[each]) for each in scores}
    return skills


def missing_days(season: Season, share: float, rng: random.Random) -> Season:
    return [
        Contest(house, {player: score for player, score in scores.items() if rng.random() >= share})
        for house, scores in season
    ]


def among(season: Season, players: Sequence[int]) -> Season:
    return [
        Contest(house, {player: scores[player] for player in players if player in scores})
        for house, scores in season
    ]


def with_strength(values: Sequence[float]) -> float:
    """Spearman's rank correlation, since players are numbered from the weakest."""
    ordered = np.sort(values)
    ranks = (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2
    return correlation(ranks.tolist(), range(len(values)))


def spread(values: Sequence[float]) -> str:
    return f"{fmean(values):.3f} ({min(values):.3f} to {max(values):.3f})"


def report_order(seasons: Sequence[Season]) -> None:
    rng, players = random.Random(0), range(PLAYERS)
    for share in (0.0, MISSED, 0.3):
        rated, summed, averaged = [], [], []
        for whole in seasons:
            season = missing_days(among(whole, players), share, rng)
            skills = rate(season)
            scores = [[day[each] for _, day in season if each in day] for each in players]
            rated.append(with_strength([skills[each].rating for each in players]))
            summed.append(with_strength([sum(each) for each in scores]))
            averaged.append(with_strength([fmean(each) for each in scores]))
        print(
            f"{share:.0%} of days missed, rank correlation with strength: rating {spread(rated)}, "
            f"all-time sum {spread(summed)}, mean score {spread(averaged)}"
        )


def report_sizes(seasons: Sequence[Season]) -> None:
    rng = random.Random(0)
    gaps: dict[str, list[float]] = {"at random": [], "the weakest": [], "the strongest": []}
    for whole in seasons:
        season = missing_days(whole, MISSED, rng)
        in_crowd = rate(season)
        pools = range(PLAYERS), range(PLAYERS // 5), range(PLAYERS - PLAYERS // 5, PLAYERS)
        for differences, pool in zip(gaps.values(), pools, strict=True):
            for _ in range(20):
                apart = rate(among(season, rng.sample(pool, FEW)))
                differences += [apart[each].rating - in_crowd[each].rating for each in apart]
    for chosen, differences in gaps.items():
        print(
            f"Among {FEW} ({chosen}) less among {CROWD:,}: mean {fmean(differences):+.0f}, "
            f"mean size {fmean(map(abs, differences)):.0f}, most {max(map(abs, differences)):.0f}"
        )


def report_scale(seasons: Sequence[Season]) -> None:
    rng, players = random.Random(0), range(PLAYERS)
    played = [missing_days(among(season, players), MISSED, rng) for season in seasons]
    plain = [rate(season) for season in played]
    for first in range(0, PLAYERS, PLAYERS // 5):
        fifth = range(first, first + PLAYERS // 5)
        skills = [season[each] for season in plain for each in fifth]
        scatter = fmean(pstdev(season[each].rating for season in plain) for each in fifth)
        print(
            f"Players {first + 1} to {fifth.stop}: rated {fmean(s.rating for s in skills):.0f}, "
            f"deviation {fmean(s.deviation for s in skills):.0f}, scatter between seasons "
            f"{scatter:.0f}"
        )


def report_anchors(seasons: Sequence[Season]) -> None:
    """A person who always scores what a bot does should settle at its anchor."""
    bots = [bot.key for bot in HOUSE_PLAYERS]
    days = [
        Contest(house, dict(enumerate(map(house.__getitem__, bots))))
        for season in seasons
        for house, _ in season
    ]
    later = [rate(days[:end]) for end in range(len(days) // 2, len(days) + 1, DAYS // 2)]
    for number, key in enumerate(bots):
        print(
            f"{key}: scores {fmean(day.house[key] for day in days):.0f}, anchored at "
            f"{scale.ANCHORS.get(key)}, earns {fmean(each[number].rating for each in later):.0f}"
        )


def report_thought(kept: Kept, seeds: Sequence[str], seasons: Sequence[Season]) -> None:
    """Whether thought earns more than following the chips. These models play among themselves."""
    ratings: dict[str, list[float]] = defaultdict(list)
    scores: dict[str, list[int]] = defaultdict(list)
    for seed, season in zip(seeds, seasons, strict=True):
        stocks = [day["cards"] for day in kept.get(seed, list)]
        play = partial(rating_players.chips_scores, level=Level.CLASSIC)
        days = [kept.get(f"chips {cards}", partial(play, cards)) for cards in stocks]
        pairs = zip(season, days, strict=True)
        skills = rate([Contest(each.house, dict(enumerate(day.values()))) for each, day in pairs])
        for number, name in enumerate(days[0]):
            ratings[name].append(skills[number].rating)
            scores[name] += [day[name] for day in days]
    for name, rated in ratings.items():
        leads = list(map(operator.sub, rated, ratings[rating_players.FOLLOWER]))
        print(
            f"{name}: scores {fmean(scores[name]):.0f}, rated {fmean(rated):.0f} "
            f"({min(rated):.0f} to {max(rated):.0f}), above the follower in "
            f"{sum(lead > 0 for lead in leads)} of {len(leads)} seasons"
        )


def season_of(kept: Kept, seed: str, models: list[Model], level: Level) -> Season:
    grades = DAILY_GRADES

    def score(bot: HousePlayer, cards: str) -> int:
        return int(kept.get(f"{bot.key} {cards}", lambda: bot.play(cards, level).score().total))

    return [
        Contest(
            {bot.key: score(bot, day["cards"]) for bot in HOUSE_PLAYERS},
            dict(enumerate(day["scores"])),
        )
        for day in kept.get(seed, partial(rating_players.play_season, seed, models, level, grades))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--seasons", type=int, default=8, choices=range(2, 101), metavar="N")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    kept, series = Kept(options.keep, "ratings"), "tuning" if options.tuning else "report"
    models = [Model(*each) for each in kept.get("models", rating_players.evenly_spread)]
    print(f"{PLAYERS} models that score {models[0].strength:.0f} to {models[-1].strength:.0f}")
    crowds = 1 if options.tuning else SEASONS_WITH_A_CROWD
    seeds = [f"{series} {number}" for number in range(options.seasons)]
    seasons = [
        season_of(kept, seed, models * (CROWD // PLAYERS if number < crowds else 1), Level.CLASSIC)
        for number, seed in enumerate(seeds)
    ]
    report_order(seasons)
    report_sizes(seasons[:crowds])
    report_scale(seasons)
    report_anchors(seasons)
    report_thought(kept, seeds, seasons)


if __name__ == "__main__":
    main()
