"""Refusals, sockets and contests: each reader's own language, and what stays English."""

import re
from dataclasses import replace

import pytest
from django.utils import translation

from accounts.tokens import bearers
from game.puzzles.api import REQUESTS
from game.service import limit_messages, limits
from leaderboard.leagues import owning
from leaderboard.leagues.models import League
from tests.support.clients import session_of, signed_in
from tests.support.factories import make_deal, make_user, start
from tests.support.pseudo import english_in, pseudo
from tests.support.races import make_room
from tests.support.tournaments import make_tournament, make_weekly, score

pytestmark = pytest.mark.usefixtures("requested_tasks")


def browser_of(player, language):
    client = signed_in(player)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def choose(player, language):
    player.language = language
    player.save(update_fields=["language"])


@pytest.mark.parametrize("way", ["browser", "cookie", "account", "token"])
def test_two_people_on_one_game_each_read_their_own(
    open_socket, settings, pseudo_language, ann, bob, way
):
    path = f"/ws/games/{start(ann, make_deal()).pk}/"
    if way in ("account", "token"):
        choose(ann, pseudo_language)
    cookie = f"sessionid={session_of(ann)}; {settings.LANGUAGE_COOKIE_NAME}={pseudo_language}"
    options = {
        "browser": {"user": ann, "headers": {"Accept-Language": pseudo_language}},
        "cookie": {"headers": {"Cookie": cookie}},
        "account": {"user": ann, "headers": {"Accept-Language": "en"}},
        "token": {"token": bearers.issue(ann, "Mine")},
    }
    player = open_socket(path, **options[way])
    player.receive()
    watcher = open_socket(path, bob)
    watcher.receive()

    reason = player.ask(type="move", v=0, move="a1")["refused"]["reason"]
    assert reason
    assert not english_in(reason)
    assert watcher.ask(type="move", v=0, move="sa")["message"] == "Only its player moves in a game."
    assert player.ask(type="move", v=0, move="sa", ask_coach=True) == {
        "type": "error",
        "code": "no_coach",
        "message": pseudo("Only a coached game has a coach."),
    }


def test_two_tabs_get_one_hint_each_in_its_own_language(open_socket, pseudo_language, ann):
    path = f"/ws/games/{start(ann, make_deal()).pk}/"
    reasons = []
    for language in (pseudo_language, "en"):
        tab = open_socket(path, ann, headers={"Accept-Language": language})
        tab.receive()
        reasons.append(tab.ask(type="hint", v=0)["reason"])
    assert [bool(english_in(each)) for each in reasons] == [False, True]


def test_a_limit_counted_on_another_thread_is_worded_for_its_socket(
    open_socket, pseudo_language, ann, monkeypatch
):
    monkeypatch.setattr(limits, "HINTS", replace(limits.HINTS, most=0))
    monkeypatch.setattr(limits, "SOCKETS", replace(limits.SOCKETS, most=1))
    choose(ann, pseudo_language)
    path = f"/ws/games/{start(ann, make_deal()).pk}/"
    socket = open_socket(path, ann)
    socket.receive()
    for error in (socket.ask(type="hint", v=0), open_socket(path, ann).receive()):
        assert (error["code"], english_in(error["message"])) == ("rate_limited", [])


def test_a_room_names_a_private_player_in_each_readers_language(
    open_socket, pseudo_language, ann, bob
):
    choose(bob, pseudo_language)
    race = make_room(ann, bob)
    sockets = [open_socket(f"/ws/races/{race.pk}/", each) for each in (ann, bob)]
    for socket in sockets:
        socket.receive()
    browser_of(make_user("cleo", private=True), pseudo_language).post(f"/races/{race.pk}/join/")
    names = [socket.receive()["players"][-1]["name"] for socket in sockets]
    assert names == ["Private player", pseudo("Private player")]


def test_every_limit_has_the_sentence_that_its_row_says():
    for limit in [*vars(limits).values(), REQUESTS]:
        if isinstance(limit, limits.Rate):
            said = limit_messages.of_rate(limit.what, 7, 600)
            assert said == f"The limit is 7 {limit.what} per {limit.per}. Try again in 10 minutes."
        elif isinstance(limit, limits.Slots):
            said = limit_messages.of_slots(limit.what, 7)
            assert said == f"The limit is 7 {limit.what}. Close some tabs."


@pytest.mark.parametrize(
    ("wanted", "english", "latin"),
    [
        ({}, "mode: Field required", ["mode"]),
        ({"mode": "practice", "grade": 9}, "grade: Input should be less than or", ["grade"]),
        ({"mode": "archive", "date": "?"}, "date: Input should be a valid date", ["date"]),
        (
            {"mode": "practice", "level": "?"},
            "level: Input should be 'classic', 'peek' or 'expert'",
            ["level", "classic", "peek", "expert"],
        ),
    ],
)
def test_a_bad_field_keeps_its_name_and_values(ann, pseudo_language, wanted, english, latin):
    plain, translated = (
        browser_of(ann, language).post("/api/v1/games", wanted, "application/json").json()
        for language in ("en", pseudo_language)
    )
    assert plain["message"].startswith(english)
    assert (translated["code"], english_in(translated["message"])) == ("bad_request", latin)


def test_a_weekly_is_stored_in_english_and_shown_in_the_readers_language(ann, pseudo_language):
    with translation.override(pseudo_language):
        weekly = make_weekly()
    number = re.fullmatch(r"Week (\d+) tournament", weekly.name)[1]
    page = browser_of(ann, pseudo_language).get(weekly.get_absolute_url()).text
    assert pseudo(f"Week {number} tournament") in page
    assert weekly.name not in page


def test_a_tournaments_spreadsheet_stays_english(ann, pseudo_language):
    cup = make_tournament(ann)
    score(make_user("cleo", private=True), cup)
    sheet = browser_of(ann, pseudo_language).get(f"{cup.get_absolute_url()}csv/").text
    assert "Total,Deal 1,Deal 2,Won" in sheet
    assert "Private player" in sheet


def test_a_suggested_league_name_that_is_too_long_gives_way(ann, pseudo_language):
    form = {"name": "x" * 41, "suggested": "1"}
    browser_of(ann, pseudo_language).post("/leagues/new/", form)
    assert League.objects.get().name == pseudo("Our league")


def test_a_name_in_a_translated_sentence_stays_escaped(ann, pseudo_language):
    league = owning.create(ann, '"<i>')
    for path in (f"/leagues/{league.pk}/settings/", f"/leagues/{league.pk}/tournaments/new/"):
        page = browser_of(ann, pseudo_language).get(path).text
        assert "&quot;&lt;i&gt;" in page
        assert '"<i>' not in page
