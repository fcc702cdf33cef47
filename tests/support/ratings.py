"""Closed deals with chosen scores on them. The games' logs are empty."""

from accounts.models import User
from game.models import Game
from leaderboard.ratings import closing
from leaderboard.ratings.models import Rating, Step

from .results import daily_of, days_ago

HOUSE = {"rookie": 300, "club": 800, "master": 830}


def scored(player, deal, score, **fields):
    ended = {"status": "won" if score >= 760 else "lost", "ended_at": deal.opens_at}
    fields = {"mode": "daily", "ranked": True, "deadline": deal.public_at} | ended | fields
    return Game.objects.create(player=player, deal=deal, score=score, **fields)


def add_house(deal, scores=HOUSE):
    for key, score in scores.items():
        bot, _ = User.objects.get_or_create(house_key=key, username=f"{key.title()} Bot")
        scored(bot, deal, score, mode="house", ranked=False)
    return deal


def past_daily(back, scores, house=HOUSE):
    deal = add_house(daily_of(days_ago(back)), house)
    for player, score in scores.items():
        scored(player, deal, score)
    return deal


def rate_all():
    while closing.rate_some():
        pass


def rating_of(player):
    return Rating.objects.get(player=player).rating


def stored_ratings():
    steps = Step.objects.values_list("player", "rated__deal", "score", "rating", "deviation")
    return set(Rating.objects.values_list()), set(steps)
