"""A little of everything that pages show, at any size, and an address for every route."""

import re
from datetime import timedelta

from django.urls import URLResolver, get_resolver
from django.utils import timezone

from accounts.tokens import bearers
from game import play
from game.deals import calendar
from game.service.viewer import Viewer
from leaderboard.leagues import membership, owning
from leaderboard.models import Follow

from .factories import bot_token, finish, make_deal, make_house_game, make_user, play_moves, start
from .races import game_of, running_race
from .ratings import rate_all
from .results import daily_of, days_ago, noon_of, result_on
from .tournaments import make_tournament, make_weekly, score


def all_routes(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from all_routes(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def filled_in(route, values):
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(values[name[1]]), route)


class World:
    """`me` has ended games of every kind, and owns a league. `size` others do as much."""

    def __init__(self, size=1):
        with noon_of(days_ago(3)):
            self.me = make_user("me")
            bearers.issue(self.me, "My program")
            self.others = [make_user(f"other {number}") for number in range(size)]
            self.league = owning.create(self.me, "Our league")
            for other in self.others:
                membership.join(self.league.invitation, other)
                Follow.objects.create(follower=self.me, followed=other)
        self.deal = make_deal()
        self.daily = daily_of(calendar.today())
        make_house_game(self.daily)
        for back in range(size + 2):
            result_on(days_ago(back + 3), self.me, cards=3)
            finish(self.me, make_deal(), 4)
            start(self.me, make_deal())
        for other in self.others:
            result_on(days_ago(3), other, cards=2)
            finish(other, self.daily, 5)
            self.other_game = finish(other, self.deal, 5)
            start(make_user(f"{other} too"), self.daily)
            finish(bearers.holder_of(bot_token(f"{other} bot")), self.daily, 2)
        self.daily_game = finish(self.me, self.daily, 8)
        self.game = finish(self.me, self.deal, 8)
        play_moves(play.start_fork(Viewer(self.me.pk), self.deal, []), ["resign"])
        self.race = running_race(self.me, *self.others[:7])
        self.race_game = play_moves(game_of(self.me, self.race), ["sa", "resign"])
        self.weekly = make_weekly()
        self.tournament = make_tournament(self.me, min(size + 1, 7), league=self.league)
        for player in (*self.others, self.me):
            self.tournament_game = score(player, self.tournament, cards=1)
        rate_all()

    def address(self, route, **chosen):
        today = calendar.today()
        values = {
            **{"game_id": self.game.pk, "other_id": self.other_game.pk, "race_id": self.race.pk},
            **{"league_id": self.league.pk, "token": self.league.invitation},
            **{"player_id": self.me.pk, "member_id": self.others[0].pk},
            **{"kind": "level", "level": "classic", "number": 1, "theme": "kings"},
            **{"day": today, "year": today.year, "month": today.month, "span": "week"},
            "tournament_id": self.tournament.pk,
            "token_id": self.me.tokens.earliest("pk").pk,
            "puzzle_id": "0" * 16,
            "notice_id": 1,
            **chosen,
        }
        return filled_in(route, values)

    def addresses(self, **chosen):
        """By route, but for the admin's and those of allauth that need a mailed key."""
        own = [route for route in all_routes() if "^" not in route and "admin/" not in route]
        return {route: self.address(route, **chosen) for route in own}


def make_overdue(games):
    """As if the deadline had passed a moment ago, and nothing had stored that yet."""
    games.filter(status="playing").update(deadline=timezone.now() - timedelta(milliseconds=1))
