import random
from itertools import combinations

from tests.support.factories import make_user
from tests.support.pages import PHONE, scrolls_sideways
from tests.support.ratings import past_daily, rate_all
from tests.support.results import days_ago

LABELS = """svg => [...svg.querySelectorAll("text")].map(
    text => [text.textContent, text.getBoundingClientRect().toJSON()])"""


def overlap(a, b):
    sides = (("left", "right"), ("top", "bottom"))
    return all(max(a[low], b[low]) < min(a[high], b[high]) for low, high in sides)


def test_labels_stay_apart_and_the_last_date_is_under_the_last_point(visit):
    rng = random.Random(0)
    players = {deals: make_user(f"played {deals}") for deals in (1, 3, 30)}
    for back in range(31, 1, -1):
        playing = [player for deals, player in players.items() if back <= deals + 1]
        past_daily(back, {player: rng.choice((150, 420, 800, 840, 880)) for player in playing})
    rate_all()
    page = visit("", **PHONE)
    for player in players.values():
        page.goto(f"/players/{player.pk}/")
        page.get_by_text("More figures").tap()
        assert not scrolls_sideways(page)
        for chart in page.locator(".par-chart svg").all():
            labels = combinations(chart.evaluate(LABELS), 2)
            assert [(a, b) for (a, box), (b, other) in labels if overlap(box, other)] == []
        for chart in page.locator(".par-chart svg:has(circle)").all():
            date = chart.locator(".date").last
            assert date.text_content() == f"{days_ago(2):%-d %b}"
            assert date.get_attribute("x") == chart.locator("circle").last.get_attribute("cx")
