"""The notice, and the operator's own texts."""

from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.contrib.admin.models import LogEntry
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from accounts.models import User
from config.http.errors import render_error
from frontend.site_texts import current
from frontend.site_texts.models import LONGEST_TEXT, Notice, SiteText
from game.service.threads import unavailable
from tests.support.clients import signed_in
from tests.support.factories import make_deal, make_user, start
from tests.support.forms import form_on

pytestmark = pytest.mark.usefixtures("transactional_db")

NOTICES, TEXTS = "/admin/site_texts/notice/", "/admin/site_texts/sitetext/"
MARKUP = '<b>Bold</b> & "so" on: https://example.org/?a=1&b=2"onclick="x javascript:go()'


@pytest.fixture(autouse=True)
def _own_copy(monkeypatch):
    monkeypatch.setattr(current, "_copy", current.Copy(None, {}))


def staff(name, **more):
    player = make_user(name)
    User.objects.filter(pk=player.pk).update(is_staff=True, **more)
    return signed_in(player)


@pytest.fixture
def moderator():
    return staff("keeper")


@pytest.fixture
def operator():
    return staff("chief", is_superuser=True)


def post(moderator, text, page="add/", days=1):
    ends = timezone.now() + timedelta(days=days)
    fields = {"text": text, "ends_at_0": f"{ends:%Y-%m-%d}", "ends_at_1": f"{ends:%H:%M}"}
    return moderator.post(NOTICES + page, fields)


def part(client, address, selector):
    return BeautifulSoup(client.get(address).text, "html.parser").select_one(selector)


def shown(client, address="/about/"):
    notice = part(client, address, ".site-notice p")
    return notice and notice.text


def test_a_notice_shows_until_it_ends_and_costs_no_query(
    client, moderator, django_assert_num_queries
):
    post(moderator, "Back soon")
    with django_assert_num_queries(0):
        assert shown(client) == shown(client, "/nowhere/") == "Back soon"
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert not shown(client)


def test_it_stays_dismissed_until_there_is_a_new_one(moderator):
    post(moderator, "First")
    guest, first = Client(enforce_csrf_checks=True), Notice.objects.get().pk
    form_on(guest, "/privacy/", f"/notices/{first}/dismiss/").send(guest)
    post(moderator, "Mended", f"{first}/change/")
    assert (shown(guest), shown(Client())) == (None, "Mended")
    post(moderator, "Second")
    assert shown(guest) == Notice.objects.get().text == "Second"


@pytest.mark.parametrize(
    ("sender", "page"),
    [
        ("http://testserver/levels/?a=1", "/levels/?a=1"),
        ("http://testserver//example.org/", "/"),
        ("http://example.org/levels/", "/"),
        ("", "/"),
    ],
)
def test_dismissing_leads_back_to_a_page_of_this_site(client, sender, page):
    assert client.post("/notices/1/dismiss/", headers={"Referer": sender}).url == page


def test_it_is_not_at_the_table_nor_outside_a_private_site(client, moderator, ann, settings):
    post(moderator, "For members")
    assert not shown(signed_in(ann), start(ann, make_deal()).get_absolute_url())
    settings.PRIVATE = True
    assert (shown(client), shown(signed_in(ann))) == (None, "For members")
    assert "For members" not in render_error("/", unavailable()).text


def test_posting_and_withdrawing_are_logged(client, moderator):
    assert "That time has passed" in post(moderator, "Late", days=-1).text
    post(moderator, "Back soon")
    moderator.post(NOTICES, {"action": "withdraw", "_selected_action": Notice.objects.get().pk})
    assert not shown(client)
    assert [each.object_repr for each in LogEntry.objects.all()] == ["Notice: Back soon"] * 2
    assert "Notice: Back soon" in moderator.get("/admin/admin/logentry/").text


def test_the_copy_outlasts_an_outage_and_is_then_renewed(client, moderator, monkeypatch):
    post(moderator, "Old")
    Notice.objects.update(text="New")
    seen = []

    def away():
        raise OperationalError

    def between_two_turns(seconds):
        seen.append(current.notice().text)
        outage.undo()
        if len(seen) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(current, "time", type("Time", (), {"sleep": between_two_turns}))
    with monkeypatch.context() as outage:
        outage.setattr(current, "refresh", away)
        with pytest.raises(KeyboardInterrupt):
            current.refresh_for_ever()
    assert seen == ["Old", "New"]


@pytest.mark.parametrize(
    ("place", "address"), [("about", "/about/"), ("terms", "/about/"), ("privacy", "/privacy/")]
)
def test_a_text_has_paragraphs_and_links_and_no_other_markup(client, operator, place, address):
    operator.post(f"{TEXTS}add/", {"place": place, "text": f"{MARKUP}\r\n\r\nMore"})
    text = part(client, address, ".own-text")
    assert [each.text for each in text("p")] == [MARKUP, "More"]
    assert [(each.name, sorted(each.attrs)) for each in text.p()] == [("a", ["href", "rel"])]
    assert text.a["href"] == "https://example.org/?a=1&b=2"


def test_a_notice_stays_text(client, moderator):
    post(moderator, MARKUP)
    assert shown(client) == MARKUP


def test_the_longest_text_can_be_sent_in_any_script(operator):
    form_on(operator, f"{TEXTS}add/", "").send(operator, place="terms", text="約" * LONGEST_TEXT)
    assert len(SiteText.objects.get().text) == LONGEST_TEXT


def test_sign_up_mentions_terms_once_there_are_some(client, operator):
    def links():
        return [each["href"] for each in part(client, "/accounts/signup/", ".entrance")("a")]

    assert links() == ["/privacy/"]
    operator.post(f"{TEXTS}add/", {"place": "terms", "text": "Be kind."})
    assert links() == ["/about/#terms", "/privacy/"]


def test_texts_are_a_superusers_and_notices_a_moderators(moderator, ann):
    assert moderator.post(f"{TEXTS}add/", {"place": "terms", "text": "Mine"}).status_code == 403
    assert moderator.get(TEXTS).status_code == 403
    post(signed_in(ann), "Mine")
    assert not Notice.objects.exists()
