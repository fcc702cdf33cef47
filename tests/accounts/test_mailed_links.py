"""Whatever `Host` a request names, its mail leads to this site."""

import re

import pytest

from accounts.mail import site_address
from accounts.models import User
from leaderboard.reminders.models import Reminder
from tests.support.accounts import confirm_address, link_in
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, make_user

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

ADDRESS = "ann@example.org"
LISTENING = {"SERVER_NAME": "192.0.2.7", "SERVER_PORT": "8000"}


def site_of(link):
    return re.match(r"https?://[^/]+", link)[0]


@pytest.mark.parametrize(
    ("allowed", "host", "site"),
    [
        (["a.example", "b.example"], "b.example:8000", "http://b.example:8000"),
        (["a.example"], "a.example", "http://a.example"),
        (["a.example"], "a.example:6666", "http://a.example:8000"),
        (["[::1]"], "[::1]:8000", "http://[::1]:8000"),
        (["*"], "stranger.example:6666", "http://192.0.2.7:8000"),
        (["*", "a.example"], "stranger.example", "http://a.example"),
        ([".a.example"], "stranger.a.example", "http://a.example"),
        ([".a.example", "play.a.example"], "stranger.a.example", "http://play.a.example"),
    ],
)
def test_a_reset_link_has_a_name_and_a_port_of_the_sites(
    client, settings, mailoutbox, caplog, monkeypatch, allowed, host, site
):
    # Or the line would be logged only once a minute.
    monkeypatch.setattr(site_address.logger, "filters", [])
    settings.ALLOWED_HOSTS = settings.CHOSEN_HOSTS = allowed
    make_user("ann", email=ADDRESS)
    client.post("/accounts/password/reset/", {"email": ADDRESS}, HTTP_HOST=host, **LISTENING)
    assert site_of(re.search(r"http\S+", mailoutbox[0].body)[0]) == site
    assert ("CALCULATION_SITE_URL" in caplog.text) == (site != f"http://{host}")


def test_behind_a_proxy_the_port_of_the_process_is_not_the_sites(client, mailoutbox):
    make_user("ann", email=ADDRESS)
    sent = {"HTTP_HOST": "testserver:8000", "secure": True} | LISTENING
    client.post("/accounts/password/reset/", {"email": ADDRESS}, **sent)
    assert "https://testserver/accounts/" in mailoutbox[0].body


@pytest.mark.parametrize("configured", ["", "http://cards.example:8080"])
def test_every_kind_of_link_begins_alike(settings, mailoutbox, configured):
    settings.ALLOWED_HOSTS, settings.SITE_URL = ["*"], configured
    ann = make_user("ann")
    confirm_address(ann, ADDRESS)

    def post(who, page, **fields):
        headers = {"HTTP_HOST": "stranger.example:6666"} | LISTENING
        return signed_in(who).post(page, fields, follow=True, **headers)

    post(ann, "/accounts/reminder/", hour=9)
    post(ann, "/accounts/password/reset/", email=ADDRESS)
    post(ann, "/accounts/email/", email="new@example.org", password=PASSWORD)
    keeper = User.objects.create_user("keeper", password=PASSWORD, is_staff=True)
    issued = post(
        keeper, "/admin/accounts/user/", action="issue_reset_link", _selected_action=ann.pk
    )
    links = [
        Reminder.objects.get().site,
        link_in(mailoutbox[0]),
        link_in(mailoutbox[-1]),
        re.search(r"http://\S+/key/", issued.text)[0],
    ]
    assert set(map(site_of, links)) == {configured or "http://192.0.2.7:8000"}
