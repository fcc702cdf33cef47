"""Results on boards: games played to a chosen score, on any day."""

from datetime import timedelta

import time_machine

from game import play
from game.deals import calendar
from game.models import Deal
from leaderboard.boards.rebuilding import rebuild
from leaderboard.models import Standing, Tally

from .factories import make_daily, play_moves, start


def days_ago(days):
    return calendar.today() - timedelta(days=days)


def daily_of(day):
    return Deal.objects.filter(daily__date=day).first() or make_daily(day)


def noon_of(day):
    return time_machine.travel(calendar.opening_of(day) + timedelta(hours=12))


def line_to(deal, cards):
    """The winning line as far as `cards` plays to a foundation: more cards, a higher score."""
    plays = [index for index, move in enumerate(deal.solution) if move[1].isdigit()]
    return deal.solution[: plays[cards - 1] + 1] if cards else []


def result(user, deal, cards, hint=False):
    """An ended game with `cards` played home: a win at 48."""
    game = start(user, deal)
    if hint:
        game = play.charge_hint(game, 0).game
    return play_moves(game, [*line_to(deal, cards), *["resign"] * (cards < 48)])


def result_on(day, user, cards, hint=False):
    with noon_of(day):
        return result(user, daily_of(day), cards, hint)


def stored_boards():
    columns = ("board", "player", "score", "games", "wins", "hints", "finished_at")
    return set(Standing.objects.values_list(*columns)), set(Tally.objects.values_list())


def assert_boards_equal_the_recount():
    kept = stored_boards()
    rebuild()
    assert kept == stored_boards()


def listed(client, board, **options):
    """A board of the API as (rank, name) pairs."""
    answer = client.get(f"/api/v1/leaderboards/{board}", options)
    assert answer.status_code == 200, answer.content
    return [(entry["rank"], entry["player"]) for entry in answer.json()["entries"]]
