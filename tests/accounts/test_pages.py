"""Every page and mail that allauth gives us is in the site's words, and safe to press twice."""

import copy
import re
from pathlib import Path

import pytest
from allauth.account import urls as allauth_urls
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.support.accounts import NEW_TWICE, Tab, ask_for_reset, link_in
from tests.support.factories import PASSWORD, make_user
from tests.support.forms import own_forms_on

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

ADDRESS = "ann@example.org"
BAD_KEYS = {"account_confirm_email": ["x"], "account_reset_password_from_key": ["1", "x"]}
STOCK = re.compile(
    r"style=|placeholder=|<ul><li>|Password \w*[A-Z]|[a-z] (Password|Email)|Successful"
)


@pytest.fixture
def ann(db):
    return make_user("ann", email=ADDRESS)


def mailed_links(ann, mailoutbox):
    Tab("/accounts/email/", ann).press("Send me a link")
    ask_for_reset(ADDRESS)
    return [link_in(mail) for mail in mailoutbox]


def test_every_route_of_allauths_is_in_our_words_and_layout(ann, mailoutbox):
    passwordless = User.objects.create_user("passwordless")
    pages = [reverse(each.name, args=BAD_KEYS.get(each.name)) for each in allauth_urls.urlpatterns]
    shown = set()
    for user in (None, ann, passwordless):
        mailoutbox.clear()
        for page in [*pages, *([] if user else mailed_links(ann, mailoutbox))]:
            tab = Tab(page, user)
            assert tab.response.status_code in (200, 403, 404), page
            assert "· Calculation</title>" in tab.text, page
            assert not STOCK.search(tab.text.partition("<main")[2]), page
            origins = {Path(each.origin.name) for each in tab.response.templates}
            assert not [origin for origin in origins if "allauth" in origin.parts], page
            shown |= {origin.name for origin in origins}
    assert {"email_confirm.html", "reauthenticate.html", "password_reset_from_key.html"} <= shown


def test_mails_name_the_site_and_keep_names_and_links_as_text(ann, mailoutbox):
    ann.username = "O'Neil"
    ann.save()
    mailed_links(ann, mailoutbox)
    assert [mail.subject for mail in mailoutbox] == [
        "[Calculation] Confirm your address",
        "[Calculation] Choose a new password",
    ]
    for mail in mailoutbox:
        assert "O'Neil" in mail.body
        assert "Calculation" in mail.body
        assert "testserver" not in mail.body.replace(link_in(mail), "")


def like(client):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = copy.deepcopy(client.cookies)
    return twin


@pytest.mark.parametrize(
    ("page", "signed_in", "typed", "ends_as"),
    [
        ("/accounts/signup/", False, {"username": "new"} | NEW_TWICE, "new"),
        ("/accounts/login/", False, {"login": ADDRESS, "password": PASSWORD}, "ann"),
        ("/accounts/password/change/", True, {"oldpassword": PASSWORD} | NEW_TWICE, "ann"),
        ("/accounts/password/reset/", False, {"email": ADDRESS}, ""),
        ("/accounts/email/", True, {"email": "new@example.org", "password": PASSWORD}, "ann"),
        ("reset link", False, NEW_TWICE, "ann"),
        ("confirmation link", True, {}, "ann"),
    ],
)
def test_a_double_tap_gives_what_the_first_press_gives(
    ann, mailoutbox, page, signed_in, typed, ends_as
):
    if page.endswith("link"):
        page = mailed_links(ann, mailoutbox)[page.startswith("reset")]
    tab = Tab(page, ann if signed_in else None)
    form, answered = own_forms_on(tab.client, tab.at)[-1], like(tab.client)
    first = form.send(answered, **typed)
    mails = len(mailoutbox)
    # The browser may or may not have taken in the first answer's cookies.
    for client in (tab.client, answered):
        tab.client = client
        assert form.send(tab.client, **typed).url == first.url
        assert (tab.user, len(mailoutbox)) == (ends_as, mails)
