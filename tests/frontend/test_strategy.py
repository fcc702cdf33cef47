import random

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from benchmarks.players.three_piles import play_by_the_rule
from benchmarks.strength import deals
from game.engine import Level, Status
from game.learn.lessons import LESSONS
from solver_tasks.players.by_chips import play_by_chips

pytestmark = pytest.mark.django_db


@pytest.fixture
def strategy(client):
    return BeautifulSoup(client.get(reverse("how_to_play")).text, "html.parser").find(id="method")


def test_the_page_gives_each_lessons_rule(client, strategy):
    for item, (name, lesson) in zip(strategy.select("li"), LESSONS.items(), strict=True):
        assert str(lesson.rule) in item.text
        assert item.a["href"] == reverse("lesson", args=[name])
        assert client.get(item.a["href"]).status_code == 200


@pytest.mark.slow
def test_the_page_states_the_figures_of_the_benchmark(strategy):
    stocks = deals(1000, random.Random("by eye 1"))
    wins = [
        sum(play(deal, Level.EXPERT).status is Status.WON for deal in stocks)
        for play in (play_by_chips, play_by_the_rule)
    ]
    assert [each.text for each in strategy.select("strong")] == [f"{n / 1000:.0%}" for n in wins]
