from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import changes, sessions
from tests.support.accounts import Tab
from tests.support.clients import signed_in

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def writes_of(tab):
    with CaptureQueriesContext(connection) as queries:
        tab.open("/accounts/")
    return sum(query["sql"].startswith(("UPDATE", "INSERT")) for query in queries)


def test_use_renews_a_session_once_a_week_and_disuse_ends_it(ann):
    with time_machine.travel(timezone.now()) as clock:
        playing, idle = Tab().sign_in("ann"), Tab().sign_in("ann")
        assert writes_of(playing) == 0
        for _ in range(3):
            clock.shift(timedelta(days=100))
            assert writes_of(playing) == 1
            assert playing.response.cookies["sessionid"]["max-age"] == 180 * 24 * 3600
            clock.shift(timedelta(days=6))
            assert writes_of(playing) == 0
        assert (playing.user, idle.user) == ("ann", "")


def test_a_session_from_before_renewals_is_kept_and_renewed(ann):
    tab = Tab().sign_in("ann")
    stored = tab.client.session
    del stored[sessions.RENEWED_AT]
    stored.save()
    assert (writes_of(tab), writes_of(tab), tab.user) == (1, 0, "ann")


def test_a_passer_by_gets_no_session(client):
    client.cookies["sessionid"] = "a" * 32
    client.get("/accounts/login/")
    assert not Session.objects.exists()


def test_sessions_from_before_a_ban_stay_ended(ann):
    for _ in range(2):
        before = signed_in(ann)
        changes.ban(ann)
        changes.lift_ban(ann)
        after = signed_in(ann)
        changes.lift_ban(ann)
        assert (get_user(before).is_authenticated, get_user(after)) == (False, ann)


def test_a_new_secret_key_keeps_the_session_of_someone_once_banned(ann, settings):
    changes.ban(ann)
    changes.lift_ban(ann)
    client = signed_in(ann)
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "another " * 5
    assert get_user(client) == ann
