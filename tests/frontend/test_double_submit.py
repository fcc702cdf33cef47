"""Every form, pressed twice and sent from a page that has gone stale."""

import contextlib
import copy
import re
import threading

import httpx
import pytest
import time_machine
from django.apps import apps
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve
from django.utils import timezone

from config.http import forms
from game.models import GRADES, Game
from leaderboard.leagues.models import League
from leaderboard.races import rooms
from leaderboard.races.models import Race
from tests.support.factories import PASSWORD, make_deal, make_user
from tests.support.forms import form_on, forms_on
from tests.support.races import make_race_deal, make_room
from tests.support.threads import at_once
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("requested_tasks")

TYPED = {"name": "Another name", "username": "newcomer", "login": "me", "email": "a@example.org"}


def browser(user=None, like=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    if like:
        client.cookies = copy.deepcopy(like.cookies)
    return client


@contextlib.contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()


@contextlib.contextmanager
def writing_nothing(form):
    with CaptureQueriesContext(connection) as queries:
        yield
    statements = [query["sql"] for query in queries if "django_session" not in query["sql"]]
    assert [sql for sql in statements if re.match("INSERT|UPDATE|DELETE", sql)] == [], form.action


@pytest.fixture
def every_form(db):
    """(browser, filled-in form) for each address that an owner, member, stranger or guest has."""
    world, found = World(), {}
    make_race_deal()
    for grade in GRADES:
        make_deal(grade=grade)
    pages = [page for route, page in world.addresses().items() if not route.startswith("api/")]
    pages.append(make_room(world.me, *world.others).get_absolute_url())
    for user in (world.me, world.others[0], make_user("stranger"), None):
        client = browser(user)
        for form in (form for page in pages for form in forms_on(client, page)):
            for name, value in form.fields.items():
                typed = PASSWORD if "password" in name else TYPED.get(name)
                form.fields[name] = typed or value
            if form.action == "/language/":
                form.fields["language"] = "de"
            found.setdefault((resolve(form.action).route, bool(user)), (client, form))
    assert len(found) >= 25
    return found.values()


def stored():
    models = (model for model in apps.get_models() if model._meta.label != "sessions.Session")
    return [list(model._base_manager.order_by("pk").values_list()) for model in models]


def press_twice(client, form):
    answered = browser(like=client)
    with time_machine.travel(timezone.now(), tick=False):
        first = form.send(answered)
        after_one = stored()
        # The browser may or may not have taken in the first answer's cookies.
        for again in (browser(like=client), answered):
            second = form.send(again)
            assert max(first.status_code, second.status_code) < 400, form.action
            if second.status_code == 302:
                assert second.url == first.url, form.action
                assert get_user(again) == get_user(answered), form.action
            else:
                # A form that asks before a page is shown posts to that page.
                assert first.get("Location", form.action) == form.action
    assert stored() == after_one, form.action


def send_after_signing_in_as_another(client, form):
    client.cookies.pop("sessionid", None)
    form_on(client, "/accounts/login/").send(client, login="stranger", password=PASSWORD)
    with writing_nothing(form):
        assert form.send(client).url == f"http://testserver{form.page}#send-again"


def send_after_signing_out(client, form):
    client.post("/accounts/logout/", {"csrfmiddlewaretoken": client.cookies["csrftoken"].value})
    assert form.send(client, follow=True).status_code in (200, 204), form.action


def send_once_its_subject_is_gone(client, form):
    for model in (League, Race, Game):
        model.objects.all().delete()
    assert form.send(client, follow=True).status_code in (200, 204, 404), form.action


@pytest.mark.slow
def test_every_form_is_safe_to_press_twice_and_from_a_stale_page(every_form):
    stale = (
        send_after_signing_in_as_another,
        send_after_signing_out,
        send_once_its_subject_is_gone,
    )
    for client, form in every_form:
        for check in (press_twice, *stale):
            with undone():
                check(browser(like=client), form)


def test_every_route_that_acts_once_exists():
    assert set(get_resolver().reverse_dict) >= forms.ONCE


def test_a_program_gets_one_game_for_each_call_with_one_token(ann):
    client = browser(ann)
    scraped = form_on(client, "/levels/", "/games/new/")
    for token in (scraped.fields["csrfmiddlewaretoken"], client.cookies["csrftoken"].value):
        scraped.fields = {"csrfmiddlewaretoken": token, "mode": "practice"}
        make_deal(), make_deal()
        assert scraped.send(client).url != scraped.send(client).url
    assert scraped.send(client, csrfmiddlewaretoken="x" * 32).status_code == 403


def test_another_browser_is_not_handed_the_answer_to_a_sign_in(ann):
    mine, theirs = browser(), browser()
    form, _ = form_on(mine, "/accounts/login/"), form_on(theirs, "/accounts/login/")
    form.send(mine, login="ann", password=PASSWORD)
    form.send(theirs, login="ann", password=PASSWORD)
    assert "_auth_user_id" in mine.session
    assert "_auth_user_id" not in theirs.session


def test_a_press_waits_for_one_under_way_but_not_for_ever(transactional_db, ann, monkeypatch):
    client, create = browser(ann), rooms.create
    form, begun, go_on = form_on(client, "/races/"), threading.Event(), threading.Event()

    def slow_create(*arguments, **choices):
        begun.set()
        go_on.wait(30)
        return create(*arguments, **choices)

    def press_twice_more():
        begun.wait(30)
        with monkeypatch.context() as patch:
            patch.setattr(forms, "PATIENCE_SECONDS", 0.05)
            impatient = form.send(browser(like=client))
        threading.Timer(0.1, go_on.set).start()
        return impatient, form.send(browser(like=client))

    monkeypatch.setattr(rooms, "create", slow_create)
    first, (impatient, patient) = at_once(lambda: form.send(browser(like=client)), press_twice_more)
    assert impatient.status_code == 503
    assert first.url == patient.url == Race.objects.get().get_absolute_url()


def test_two_processes_answer_one_sign_up_alike(stack):
    stack.seed()
    urls = [stack.serve().url + "/accounts/signup/" for _ in range(2)]
    page = httpx.get(urls[0], trust_env=False)
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page.text))
    fields |= {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    sent = {"data": fields, "cookies": dict(page.cookies), "trust_env": False, "timeout": 60}
    first, second = at_once(*(lambda url=url: httpx.post(url, **sent) for url in urls))
    assert first.status_code == second.status_code == 302
    assert first.cookies["sessionid"] == second.cookies["sessionid"]
