import re

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from game.learn.method import RULES

pytestmark = pytest.mark.django_db


@pytest.fixture
def strategy(client):
    return BeautifulSoup(client.get(reverse("how_to_play")).text, "html.parser").find(id="method")


def test_the_page_teaches_the_rules_that_the_model_follows(client, strategy):
    for item, (theme, rule) in zip(strategy.select("li"), RULES.items(), strict=True):
        assert rule in item.text
        assert item.a["href"] == reverse("lesson", args=[theme])
        assert client.get(item.a["href"]).status_code == 200


def test_the_page_states_the_measured_figure(strategy, pytestconfig):
    figures = (pytestconfig.rootpath / "docs/contributing/figures.md").read_text()
    measured = re.search(r"\| All five rules \| ([\d.]+)%", figures)[1]
    assert strategy.strong.text == f"{float(measured):.0f}%"
