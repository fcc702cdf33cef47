"""/privacy/ accounts for every table and cookie. If you add one, say so there and then here."""

import re

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.test import Client
from django.urls import reverse

from accounts.models import User
from frontend.views import privacy_facts
from tests.support.environment import ROOT
from tests.support.factories import PASSWORD
from tests.support.world import World

# Words of the page, and the models that they account for.
ACCOUNTED_FOR = {
    "It holds your name": "accounts.User",
    "An email address is optional": "account.EmailAddress",
    "A mail waits here": "accounts.OutgoingMail",
    "a reminder if you ask": "reminders.Reminder",
    "keeps your id there": "socialaccount.SocialAccount",
    "A token for a program": "tokens.Token",
    "A name that you give up": "accounts.FormerName",
    "moves, marks, hints, times and review": "game.Game game.Review game.Loss",
    "profile, scores and games": "leaderboard.Standing",
    "your ratings": "ratings.Rating ratings.Step",
    "lessons and puzzles": "learn.FinishedLesson puzzles.Puzzle puzzles.Try puzzles.Puzzler",
    "which deals you have seen": "game.Encounter",
    "your leagues,": "leagues.League leagues.Membership leagues.Removal",
    "races, tournaments": "races.Race races.Seat tournaments.Tournament tournaments.Entrant",
    "challenges, and whom you follow": "inbox.Answer leaderboard.Follow",
    "Your results in races": "races.DeletedRacer",
    "A report is kept": "moderation.Report",
    "What was objected to": "moderation.Case",
    "A block is kept": "accounts.Block",
    "signs of cheating": "fair_play.Examination",
    "keeps what they have done": "admin.LogEntry invitations.Invitation",
    "Recognises you": "sessions.Session",
}
ABOUT_NOBODY = """
    game.Deal game.Daily leaderboard.Tally tournaments.Round ratings.RatedDeal fair_play.Shortlist
    site_texts.Notice site_texts.SiteText contenttypes.ContentType auth.Permission
    moderation.NameScan usage.Snapshot
"""
NEVER_FILLED = """
    auth.Group account.EmailConfirmation socialaccount.SocialApp socialaccount.SocialToken
"""
ACCOUNT_COLUMNS = """
    id username name_skeleton name_outline name_search password email date_joined last_login
    time_zone former_time_zone time_zone_counts_at watchable private marking inbox_seen_at
    is_superuser is_staff is_active times_banned house_key bot_account language last_language
"""
# Django sets the other three: the session's, the forms' and the messages'.
SET_COOKIES = [
    "frontend/first_visit.py",
    "frontend/site_texts/dismissal.py",
    "frontend/views/account/tokens.py",
    "frontend/views/language.py",
]
USE_STORAGE = ["common/forms.js", "common/preferences.js", "offline/kept_games.js", "theme.js"]
PROVIDER = {"openid_connect": {"APP": {"name": "Work", "provider_id": "oidc", "client_id": "a"}}}


def page(address="/privacy/"):
    return " ".join(BeautifulSoup(Client().get(address).text, "html.parser").main.text.split())


def files_with(pattern, paths, root):
    found = (path for path in paths for _ in re.findall(pattern, path.read_text()))
    return sorted(str(path.relative_to(root)) for path in found)


def test_every_model_is_accounted_for(settings):
    settings.SENDS_MAIL, settings.SOCIALACCOUNT_PROVIDERS = True, PROVIDER
    said = page()
    assert [words for words in ACCOUNTED_FOR if words not in said] == []
    known = " ".join([*ACCOUNTED_FOR.values(), ABOUT_NOBODY, NEVER_FILLED]).split()
    assert {model._meta.label for model in apps.get_models() if not model._meta.proxy} == set(known)
    assert {field.name for field in User._meta.fields} == set(ACCOUNT_COLUMNS.split())
    about_nobody = [apps.get_model(label) for label in ABOUT_NOBODY.split()]
    assert User not in {field.related_model for each in about_nobody for field in each._meta.fields}


def test_no_other_code_stores_anything_in_a_browser():
    packages = ("accounts", "config", "frontend", "game", "leaderboard", "solver_tasks")
    modules = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    assert files_with(r"\.set_(?:signed_)?cookie\(|\bset_language\b", modules, ROOT) == SET_COOKIES
    scripts = ROOT / "frontend/static/js"
    storing = r"(?:local|session)Storage|indexedDB|document\.cookie|cookieStore"
    assert sorted(set(files_with(storing, scripts.rglob("*.js"), scripts))) == USE_STORAGE


def test_every_cookie_that_a_visit_brings_is_listed(client, db, requested_tasks):
    world = World()
    addresses = [f"/games/{world.game.pk}/replay/", *world.addresses().values()]
    for address in addresses:
        client.get(address)
    client.post("/accounts/login/", {"login": "me", "password": PASSWORD})
    client.post("/accounts/tokens/", {"name": "Mine"})
    client.post("/accounts/name/", {"username": "myself"})
    client.post("/notices/1/dismiss/")
    client.post(reverse("language"), {"language": "en-gb"})
    assert set(client.cookies) == {cookie.name for cookie in privacy_facts.cookies()}
    said = page()
    assert [name for name in client.cookies if f"{name}: " not in said] == []


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        ("PRIVATE", True, "Signed-in players see your name"),
        ("SIGNUP", "invite", "who invited you"),
        ("SENDS_MAIL", True, "for up to 1 hour"),
        (
            "EMAIL_BACKEND",
            "django.core.mail.backends.console.EmailBackend",
            "would be sent",
        ),
        ("SOCIALACCOUNT_PROVIDERS", PROVIDER, "If you sign in with Work"),
        ("LOG_LEVEL", "info", "kind of each request"),
        ("LOG_LEVEL", "debug", "every detail"),
        ("GUEST_GAMES_KEPT_DAYS", 3, "about 3 days after it ends"),
        ("SESSION_COOKIE_AGE", 86400, "stay away for 1 day."),
        ("OPERATOR", "Cards & <Co>", "run by Cards & <Co>."),
    ],
)
def test_the_page_follows_the_settings(settings, setting, value, words):
    assert words not in page()
    setattr(settings, setting, value)
    assert words in page()


@pytest.mark.parametrize(
    ("contact", "link"),
    [("a?b@example.org", "mailto:a%3Fb@example.org"), ("https://example.org/@a?b&c",) * 2],
)
def test_both_pages_link_the_contact_on_a_private_site_too(client, settings, contact, link):
    settings.CONTACT, settings.PRIVATE = contact, True
    for address in ("/about/", "/privacy/"):
        found = BeautifulSoup(client.get(address).text, "html.parser")
        assert found.find("a", href=link).text == contact
        assert found.footer.find("a", href=address)
