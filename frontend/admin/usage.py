"""The page that shows how people use the site."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.deals import calendar
from game.models import GRADE_NAMES
from leaderboard.usage import charts, snapshots
from leaderboard.usage.charts import Chart, Share
from leaderboard.usage.figures import Day, Usage
from leaderboard.usage.newcomers import Ending, Step

ENDINGS = {
    Ending.WON: "Won",
    Ending.LOST: "Played to the end and lost",
    Ending.RESIGNED: "Resigned",
    Ending.LEFT: "Left unfinished",
}
STEPS = {
    Step.BEGAN: "Began a game",
    Step.MOVED: "Placed a card",
    Step.FINISHED: "Played a game to its end",
    Step.WON: "Won a game",
    Step.SIGNED_UP: "Signed up",
    Step.DAILY: "Played a daily",
}
# By the first step that was not taken.
STOPS = {
    Step.MOVED: "Never placed a card",
    Step.FINISHED: "Placed cards, but finished no game",
    Step.WON: "Finished a game, but never won",
    Step.SIGNED_UP: "Won, but did not sign up",
    Step.DAILY: "Won and signed up, but no daily",
}
CARDS_PLACED = ((0, 0), (1, 3), (4, 8), (9, 16), (17, 24), (25, 32), (33, 40), (41, 48))

Context = dict[str, Any]


def page(request: HttpRequest, site: Context) -> HttpResponse:
    usage = snapshots.latest()
    context = site | {"title": "Usage", "usage": usage}
    if usage:
        context |= {"is_stale": snapshots.is_stale(usage), "few": charts.FEW}
        context |= _visits(usage) | _first_games(usage) | _path(usage) | _dailies(usage)
    return render(request, "admin/usage/page.html", context)


def _visits(usage: Usage) -> Context:
    days = usage.days
    accounts, sign_ups = [day.accounts for day in days], [day.sign_ups for day in days]
    return {
        "players": charts.of_counts(days, [day.players for day in days], accounts),
        "sign_ups": charts.of_counts(days, sign_ups),
        "signed_up": sum(sign_ups),
        "after_day": _returns(usage, 1, attrgetter("back_after_day")),
        "after_week": _returns(usage, 7, attrgetter("back_after_week")),
    }


def _returns(usage: Usage, later: int, back: Callable[[Day], int]) -> Chart:
    shares = [
        Share(back(day), day.newcomers) if usage.is_over(day, later) else None for day in usage.days
    ]
    return charts.of_rates(usage.days, shares)


def _first_games(usage: Usage) -> Context:
    endings, left = usage.endings, sum(usage.left_after)
    won = Share(endings[Ending.WON], endings.total())
    coached = Share(usage.coached_endings[Ending.WON], usage.coached_endings.total())
    return {
        "first_won": won,
        "coached_won": coached,
        "uncoached_won": Share(won.part - coached.part, won.whole - coached.whole),
        "endings": [(label, Share(endings[key], won.whole)) for key, label in ENDINGS.items()],
        "left_early": Share(sum(usage.left_after[:4]), left),
        "left_after": [
            (
                f"{low} to {high} cards" if high else "No card",
                Share(sum(usage.left_after[low : high + 1]), left),
            )
            for low, high in CARDS_PLACED
        ],
    }


def _path(usage: Usage) -> Context:
    began = usage.steps[Step.BEGAN]
    stops = [(label, Share(usage.stops[step], began)) for step, label in STOPS.items()]
    return {
        "arrived": Share(usage.steps[Step.DAILY], began),
        "steps": [(label, Share(usage.steps[step], began)) for step, label in STEPS.items()],
        "stops": stops,
        "worst_stop": max(stops, key=lambda row: row[1].part),
    }


def _dailies(usage: Usage) -> Context:
    days = usage.days
    shares = [Share(day.daily_won, day.daily_ended) for day in days]
    chart = charts.of_rates(days, shares)
    graded = list(zip((day.grade for day in days), shares, strict=True))
    grades = [
        (f"{grade} · {name}", charts.total_of([share for its, share in graded if its == grade]))
        for grade, name in GRADE_NAMES.items()
    ]
    rows = [
        (column, GRADE_NAMES[grade], usage.counted_at < calendar.closing_of(column.day.date))
        for column in reversed(chart.columns)
        if (grade := column.day.grade)
    ]
    played = [row for row in grades if row[1].whole]
    return {
        "dailies": chart,
        "daily_rows": rows,
        "grades": grades,
        "hardest_grade": min(played, key=lambda row: row[1].fraction, default=grades[0]),
    }
