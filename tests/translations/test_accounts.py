"""Mail is in its recipient's language, and what is stored or exported stays English."""

import json
from pathlib import Path

import allauth
import django
import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from babel.messages import mofile
from bs4 import BeautifulSoup
from django.core.mail import send_mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone, translation
from icalendar import Calendar

from accounts import export
from accounts.mail import addresses, outbox
from accounts.models import User
from config.env.services import mail_settings
from config.translations import extracting
from leaderboard.reminders import sending
from leaderboard.reminders.models import Reminder
from tests.support.factories import PASSWORD, make_daily, make_user
from tests.support.mail_server import MailServer
from tests.support.pseudo import english_in, pseudo
from tests.support.world import World

pytestmark = pytest.mark.django_db
ADDRESS = "ivan@example.org"


@pytest.fixture
def abroad(pseudo_language):
    return Client(headers={"Accept-Language": pseudo_language})


def ivan(**columns):
    player = make_user("Иван", email=ADDRESS, **columns)
    EmailAddress.objects.create(user=player, email=ADDRESS, verified=True, primary=True)
    return player


def english_of(mail):
    words = f"{mail.subject} {mail.body}".replace("Calculation", "").split()
    return english_in(" ".join(word for word in words if "://" not in word and "@" not in word))


def errors_on(response):
    found = BeautifulSoup(response.text, "html.parser").select(".errorlist li, .problem")
    return [each.text for each in found]


@pytest.mark.parametrize("by_menu", [False, True])
def test_signing_up_keeps_the_guests_language(abroad, pseudo_language, by_menu):
    if by_menu:
        abroad.post(reverse("language"), {"language": pseudo_language})
    abroad.post(reverse("account_signup"), {"username": "ann", "password1": PASSWORD})
    ann = User.objects.get(username="ann")
    assert (ann.language, ann.last_language) == (pseudo_language * by_menu, pseudo_language)


@pytest.mark.parametrize(
    ("chosen", "noted", "asked_in", "is_english"),
    [
        ("he", "en-gb", "en", False),
        ("", "he", "en", False),
        ("", "en-gb", "he", True),
        ("", "", "he", False),
    ],
)
def test_a_reset_follows_the_account_and_only_then_the_browser(
    client, pseudo_language, mailoutbox, chosen, noted, asked_in, is_english
):
    ivan(language=chosen, last_language=noted)
    page = reverse("account_reset_password")
    client.post(page, {"email": ADDRESS}, headers={"Accept-Language": asked_in})
    [mail] = mailoutbox
    assert bool(english_of(mail)) == is_english


def test_every_mail_about_an_address_is_translated(abroad, mailoutbox, settings):
    settings.CONTACT = "us@example.org"
    abroad.force_login(ivan())
    page, new = reverse("account_email"), "new@example.org"
    abroad.post(page, {"email": new, "password": PASSWORD})
    Client().post(next(word for word in mailoutbox[-1].body.split() if "confirm-email" in word))
    abroad.post(page, {"action_remove": "", "email": new, "password": PASSWORD})
    assert [english_of(mail) for mail in mailoutbox] == [[]] * 4


def test_news_of_a_change_ignores_the_browser_that_made_it(abroad, mailoutbox):
    addresses.enter(player := ivan(), "new@example.org")
    key = EmailConfirmationHMAC(addresses.pending(player)).key
    abroad.post(reverse("account_confirm_email", args=[key]))
    assert mailoutbox[-1].subject.endswith("Your address was changed")


def test_each_reminder_of_a_batch_is_in_its_players_language(pseudo_language, mailoutbox):
    make_daily()
    ann = make_user("ann", email="ann@example.org")
    EmailAddress.objects.create(user=ann, email=ann.email, verified=True)
    for player in (ivan(last_language=pseudo_language), ann):
        Reminder.objects.create(player=player, hour=1, due_at=timezone.now(), site="http://a.test")
    sending.send_some()
    his, hers = mailoutbox
    assert english_of(his) == []
    assert hers.body.startswith("Hello ann,\n\nYou have not played Daily #")


@pytest.mark.parametrize("words", ["Выберите новый пароль, ", "新しいパスワードを選んでください。"])
@pytest.mark.parametrize("repeats", [5, 60])
def test_long_lines_in_any_script_reach_the_mail_server_whole(settings, words, repeats):
    server, text = MailServer(), (words * repeats).strip()
    for name, value in mail_settings(server.url).items():
        setattr(settings, name, value)
    send_mail(f"[Calculation] {text}", text, None, [ADDRESS])
    server.start()
    try:
        outbox.send_some()
    finally:
        server.stop()
    [mail] = server.received
    # A long subject begins on a folded line, whose space Python keeps.
    assert mail["Subject"].lstrip() == f"[Calculation] {text}"
    assert mail.get_content().strip() == text


def test_a_calendar_entry_changes_its_words_and_keeps_its_uid(client, abroad):
    ours, theirs = (
        Calendar.from_ical(each.get(reverse("daily_calendar")).content).walk("VEVENT")[0]
        for each in (client, abroad)
    )
    assert (theirs["summary"], theirs["uid"]) == (pseudo(str(ours["summary"])), ours["uid"])


def test_the_export_is_english_and_leaves_the_thread_its_language(
    pseudo_language, requested_tasks, monkeypatch
):
    player = World().game.player
    player.language = player.last_language = pseudo_language
    monkeypatch.setattr(export, "CHUNK_LENGTH", 1)
    text = ""
    with translation.override(pseudo_language):
        for chunk in export.as_json(player):
            assert translation.get_language() == pseudo_language
            text += chunk
    data = json.loads(text)
    assert data["account"]["language"] == data["account"]["last_language"] == pseudo_language
    assert {bool(english_in(game["title"])) for game in data["games"]} == {True}


@pytest.mark.parametrize(
    "typed",
    [
        {"username": ""},
        {"username": "a\N{RIGHT-TO-LEFT OVERRIDE}b"},
        {"username": "a%b"},
        {"username": "a" * 25},
        {"username": "a" * 200},
        {"password1": "x9!"},
        {"password1": "password"},
        {"password2": "another"},
        {"email": "nowhere"},
    ],
)
def test_sign_ups_faults_are_worded_by_our_catalogue(abroad, typed):
    sent = {"username": "ann", "password1": PASSWORD} | typed
    [english] = errors_on(Client().post(reverse("account_signup"), sent))
    [theirs] = errors_on(abroad.post(reverse("account_signup"), sent))
    assert theirs.split()[:3] == pseudo(english).split()[:3]


def test_each_listed_message_is_still_its_librarys():
    known = set()
    for library in (django, allauth):
        for path in Path(library.__file__).parent.rglob("de/LC_MESSAGES/django.mo"):
            with path.open("rb") as file:
                known |= {str(message.id) for message in mofile.read_mo(file)}
    listed = [
        str(list(message.id) if message.pluralizable else message.id)
        for message in extracting.messages()
        if ("accounts/library_messages.py", None) in message.locations
    ]
    assert listed
    assert [each for each in listed if each not in known] == []


@pytest.mark.parametrize("contact", ["", "us@example.org"])
def test_a_private_site_too_says_where_to_send_a_correction(client, settings, contact):
    settings.PRIVATE, settings.CONTACT = True, contact
    section = BeautifulSoup(client.get("/about/").text, "html.parser").find(id="translations")
    assert f"better ones to {contact or 'whoever runs this site'}." in section.text
    assert [link["href"] for link in section("a")] == [f"mailto:{contact}"] * bool(contact)
