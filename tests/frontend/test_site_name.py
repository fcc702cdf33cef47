"""A site's own name is everywhere that it speaks of itself, and stays text."""

import email
import email.policy
from html import unescape
from pathlib import Path

import pytest
from allauth.account.adapter import get_adapter
from allauth.core.context import request_context
from bs4 import BeautifulSoup
from icalendar import Calendar

from accounts.models import OutgoingMail
from config.env.services import OUTBOX
from frontend.templatetags.presentation import league_invitation_text
from leaderboard.reminders import calendar_entries
from leaderboard.results import preview
from leaderboard.results.sharing import Picture, share_text
from tests.support.factories import finish

NAMES = ['Tom & Jerry\'s "Club" <1>, \\o/', "計算ソリティアの会" * 4, "W" * 40]
MAILS = sorted(Path("frontend/templates/account/email").glob("*_subject.txt"))


@pytest.fixture(params=NAMES, ids=["marks", "japanese", "long"])
def name(request, settings):
    settings.SITE_NAME = request.param
    return request.param


@pytest.mark.parametrize("address", ["/", "/accounts/signup/", "/nowhere/"])
def test_pages_and_their_previews(client, daily, name, address):
    html = client.get(address).text
    page = BeautifulSoup(html, "html.parser")
    assert page.title.text.endswith(f" · {name}")
    assert page.select_one(".brand").text.strip() == name
    assert page.find(property="og:site_name")["content"] == name
    assert page.find(property="og:title")["content"].startswith(name)
    assert page.find(property="og:image")["content"].endswith("preview-nameless.png")
    assert "Calculation" not in unescape(html)


def test_the_manifest_calendar_and_invitation(client, db, name):
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == manifest["short_name"] == name
    [event] = Calendar.from_ical(calendar_entries.for_daily(None, 8, "https://example.org/")).events
    assert event["summary"] == f"Play today's deal at {name}"
    assert league_invitation_text().startswith(f"Join my league at {name}. ")


def test_a_shared_result(ann, daily, name):
    assert share_text(finish(ann, daily, 1), "link").startswith(f"{name}, {daily}\n")


def sent(rf, player, template):
    with request_context(rf.get("/")):
        prefix = f"account/email/{template.name.removesuffix('_subject.txt')}"
        get_adapter().render_mail(prefix, "ann@example.org", {"user": player}).send()
    stored = OutgoingMail.objects.latest("pk")
    return stored, email.message_from_bytes(stored.message.encode(), policy=email.policy.default)


def test_every_mail(rf, ann, name, settings):
    settings.EMAIL_BACKEND, settings.DEFAULT_FROM_EMAIL = OUTBOX, "site@example.org"
    settings.SITE_URL, settings.CONTACT = "https://example.org", "help@example.org"
    assert MAILS
    for template in MAILS:
        stored, mail = sent(rf, ann, template)
        [sender] = mail["From"].addresses
        # Python's parser keeps the space between two encoded words of a name.
        assert sender.display_name.replace(" ", "") == name.replace(" ", "")
        assert sender.addr_spec == stored.sender == "site@example.org"
        assert mail["Subject"].strip().startswith(f"[{name}] ")
        assert mail["Reply-To"] == "help@example.org"
        text, footer = mail.get_content().replace("\r", "").split("\n-- \n")
        assert name in text
        assert footer.splitlines() == [name, "https://example.org", "Contact: help@example.org"]


def test_mail_keeps_a_chosen_sender_and_sends_no_replies_to_a_page(rf, ann, settings):
    settings.EMAIL_BACKEND, settings.DEFAULT_FROM_EMAIL = OUTBOX, "Desk <site@example.org>"
    settings.SITE_NAME, settings.CONTACT = "Club", "https://example.org/contact"
    _, mail = sent(rf, ann, MAILS[0])
    assert (mail["From"], mail["Reply-To"]) == ("Desk <site@example.org>", None)


def test_the_preview_image_has_a_name_only_if_the_font_has_all_of_it(settings):
    def image(name):
        settings.SITE_NAME = name
        return preview.draw("Daily #1", 700, "All 52 cards home", "", Picture(4, ()))

    assert image("計算") == image("Café") == image("Calculation") != image("Card Club")
