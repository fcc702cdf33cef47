from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone

from config.tasks import purge
from game import guests
from game.learn import course
from game.learn.lessons import LESSONS
from game.learn.models import FinishedLesson
from game.models import Game
from game.service.viewer import Viewer
from tests.support.accounts import exported
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, play_moves, start

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

FORMER_LESSONS = {
    "jobs": "holding",
    "reverse": "gaps",
    "across": "gaps",
    "empty-pile": "kings",
    "changing-marks": "points",
}


def soup(client, path):
    return BeautifulSoup(client.get(path).text, "html.parser")


def main_action(client, path="/learn/"):
    (button,) = soup(client, path).select("main .primary")
    return button.text


def ticked(client):
    return [title.text for title in soup(client, "/learn/").select(".done :is(a, button)")]


def complete(client, *lessons):
    return [client.post(f"/learn/{lesson}/")["Location"] for lesson in lessons]


def start_coached(client):
    make_deal(grade=1)
    client.post("/games/new/", {"mode": "coached", "grade": 1})
    return Game.objects.latest("started_at")


@pytest.mark.parametrize("path", ["/", "/learn/"])
def test_until_a_win_the_one_main_action_is_a_coached_game(daily, ann, path):
    client = signed_in(ann)
    play_moves(start(ann, make_deal()), ["sa", "resign"])
    complete(client, "kings")
    actions = [main_action(client, path)]
    game = start_coached(client)
    actions.append(main_action(client, path))
    play_moves(game, ["resign"])
    actions.append(main_action(client, path))
    assert actions == ["Play with the coach", "Continue your game", "Play with the coach"]


def test_after_a_win_the_home_page_leads_to_the_daily_and_the_course_goes_on(daily, ann):
    client = signed_in(ann)
    finish(ann, make_deal())
    assert (main_action(client, "/"), ticked(client)) == ("Start today's deal", ["Win a deal"])
    for number, lesson in enumerate(LESSONS, start=1):
        assert main_action(client) == f"Start lesson {number}"
        complete(client, lesson)
    assert main_action(client) == "Solve a puzzle"


def test_a_daily_under_way_comes_before_a_lesson(daily, ann):
    start(ann, daily)
    assert main_action(signed_in(ann), "/") == "Continue your game"


def test_each_lesson_leads_to_the_next_and_is_stored_once(client):
    following = [f"/learn/{lesson}/" for lesson in list(LESSONS)[1:]]
    for _ in range(2):
        assert complete(client, *LESSONS) == [*following, "/learn/"]
    assert FinishedLesson.objects.count() == len(LESSONS)


@pytest.mark.parametrize(("former", "lesson"), FORMER_LESSONS.items())
def test_a_former_lessons_address_and_progress_lead_to_its_successor(client, former, lesson):
    assert client.get(f"/learn/{former}/")["Location"] == f"/learn/{lesson}/"
    complete(client, former)
    assert FinishedLesson.objects.get().lesson == former
    assert ticked(client) == [LESSONS[lesson].title]


@pytest.mark.parametrize("path", ["/tutorial/", "/learn/tutorial/"])
def test_the_tutorial_leads_to_the_course_and_still_counts_as_a_start(client, path):
    assert client.get(path)["Location"] == "/learn/"
    assert soup(client, "/learn/").select_one(".eyebrow").text == "Start here"
    assert client.post(path)["Location"] == "/learn/"
    assert FinishedLesson.objects.get().lesson == "tutorial"
    assert soup(client, "/learn/").select_one(".eyebrow").text == "Next"


def test_opening_a_lesson_stores_nothing_and_an_unknown_one_is_a_404(client):
    assert [client.get(f"/learn/{lesson}/").status_code for lesson in LESSONS] == [200] * 5
    for send in (client.get, client.post):
        answer = send("/learn/castling/")
        assert (answer.status_code, "There is no such lesson." in answer.text) == (404, True)
    assert not FinishedLesson.objects.exists()


def test_a_guests_lessons_are_their_own_and_go_with_them_at_sign_up(client):
    complete(client, "kings", "gaps")
    assert ticked(Client()) == []
    passwords = dict.fromkeys(["password1", "password2"], "a long enough phrase")
    client.post("/accounts/signup/", {"username": "cleo", **passwords})
    assert ticked(client) == ["Kings", "Runs and gaps"]
    assert {row.player.username for row in FinishedLesson.objects.all()} == {"cleo"}


def test_a_guests_lessons_join_an_accounts_and_are_exported_and_deleted_with_it(ann):
    guest = Viewer(guest="key")
    for viewer, lesson in [(Viewer(ann.pk), "gaps"), (guest, "gaps"), (guest, "kings")]:
        course.finish(viewer, lesson)
    guests.adopt(guest, Viewer(ann.pk))
    assert [each["lesson"] for each in exported(ann)["lessons"]] == ["gaps", "kings"]
    ann.delete()
    assert not FinishedLesson.objects.exists()


def test_only_guests_who_have_left_are_forgotten(ann, settings):
    gone, learning, playing = Client(), Client(), Client()
    for client in (gone, learning, playing, signed_in(ann)):
        complete(client, "gaps")
    later = timezone.now() + timedelta(days=settings.GUEST_GAMES_KEPT_DAYS + 1)
    keys = [client.session["guest"] for client in (learning, playing)]
    start_coached(playing)
    with time_machine.travel(later):
        course.finish(Viewer(guest=keys[0]), "kings")
        purge()
    kept = FinishedLesson.objects.filter(lesson="gaps").values_list("guest", flat=True)
    assert set(kept) == {*keys, ""}
