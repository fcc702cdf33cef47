"""Boards, results and profiles: what is shared or kept still reads in each reader's language."""

import pytest
from bs4 import BeautifulSoup
from django.core.cache import caches
from django.template.loader import render_to_string
from django.test import Client
from django.utils import translation

import config.settings
from accounts.models import User
from game.service.viewer import Viewer
from game.study.progress import Form
from leaderboard.boards import feed, sources
from leaderboard.boards.options import Options
from leaderboard.profiles.trend_chart import trend_of
from tests.support.clients import signed_in
from tests.support.factories import make_user
from tests.support.pseudo import english_in, pseudo
from tests.support.ratings import past_daily, rate_all
from tests.support.results import result

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


@pytest.fixture
def private_win(daily):
    result(player := make_user("hermit"), daily, cards=48)
    User.objects.filter(pk=player.pk).update(private=True)


def page(client, address, language="en"):
    response = client.get(address, headers={"Accept-Language": language})
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def test_each_watcher_of_a_live_board_reads_their_own_language(
    pseudo_language, open_socket, private_win, ann, bob
):
    User.objects.filter(pk=ann.pk).update(language=pseudo_language)
    first, second = (open_socket("/ws/boards/daily/today/", each) for each in (ann, bob))
    [theirs], [english] = first.receive()["entries"], second.receive()["entries"]
    assert (theirs["player"], english["player"]) == (pseudo("Private player"), "Private player")
    assert theirs["detail"].startswith(pseudo("Won"))
    assert english["detail"].startswith("Won")
    assert theirs.keys() == english.keys()


def test_a_live_board_is_read_once_and_worded_once_a_language(
    pseudo_language, private_win, django_assert_num_queries
):
    source = sources.find_source(Viewer(), day="today")

    def answers(*languages):
        watchers = [feed.Watcher(Viewer(), Options(), each, print, True) for each in languages]
        answer_to = dict(feed._answers(source, watchers))
        return [answer_to[each]["entries"] for each in watchers]

    answers("en")
    with django_assert_num_queries(100, exact=False) as for_one:
        answers("en")
    with django_assert_num_queries(len(for_one)):
        english, other, english_again = answers("en", pseudo_language, "en")
    assert english is english_again
    assert (english[0]["player"], other[0]["player"]) == (
        "Private player",
        pseudo("Private player"),
    )


def test_a_kept_page_of_a_board_serves_two_languages(pseudo_language, private_win, settings):
    settings.CACHES = config.settings.CACHES
    rows = [
        page(Client(), "/daily/today/", language).select_one("tbody tr").text
        for language in ("en", pseudo_language, "en")
    ]
    caches["recent"].clear()
    assert english_in(rows[0]) == english_in(rows[2]) == ["Private", "player", "Won"]
    assert english_in(rows[1]) == []


def test_a_results_chart_and_share_text_follow_the_reader(pseudo_language, ann, daily):
    address = f"/games/{result(ann, daily, cards=48).pk}/result/"
    result(make_user("rival"), daily, cards=2)
    english, other = (page(signed_in(ann), address, each) for each in ("en", pseudo_language))
    assert "1 player, and your score" in english.select_one(".distribution").text
    assert english_in(other.select_one(".distribution").text) == []
    assert pseudo("Same cards, your turn:") in other.textarea.text


def test_the_preview_image_is_the_same_for_everyone(pseudo_language, client, ann, daily):
    game = result(ann, daily, cards=2, hint=True)
    image = page(client, f"/shared/{game.pk}/").find(property="og:image")["content"]
    other, english = (
        client.get(image, headers={"Accept-Language": each}) for each in (pseudo_language, "en")
    )
    assert english["Content-Type"] == "image/png"
    assert other.content == english.content


def test_a_decimal_comma_stays_out_of_the_charts(client, ann):
    for back in range(2, 9):
        past_daily(back, {ann: 700 + 31 * back})
    rate_all()
    context = client.get(f"/players/{ann.pk}/").context
    shown = {name: context[name] for name in ("player", "rating", "rating_chart", "chart")}
    forms = [Form(accuracy=80 + n, games=n, at=ann.date_joined) for n in range(1, 4)]
    shown["trend"] = trend_of(forms)

    def shapes(template, language):
        with translation.override(language):
            chart = BeautifulSoup(render_to_string(template, shown), "html.parser").figure.svg
        return [each.attrs for each in chart.find_all()]

    for template in ("ratings/_history.html", "profiles/_chart.html", "profiles/_progress.html"):
        assert any("." in each.get("x", "") for each in shapes(template, "en"))
        assert shapes(template, "de") == shapes(template, "en")


def test_the_calendar_names_its_days_and_month_in_the_readers_language(
    pseudo_language, client, daily
):
    english, other = (page(client, "/archive/", each) for each in ("en", pseudo_language))
    assert english.thead.get_text(" ") == "Mon Tue Wed Thu Fri Sat Sun"
    assert len(other.select("thead th")) == 7
    assert english_in(other.main.text) == []
