"""Going through the account's pages as a browser does, with the CSRF check on."""

import json
import re
import time
from html import unescape

import time_machine
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client

from accounts import export, reauthentication
from accounts.mail import addresses

from .factories import PASSWORD
from .forms import forms_on

NEW_PASSWORD = "quite another password"
NEW_TWICE = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


class Tab:
    """`at` is the address shown, and `text` the page."""

    def __init__(self, address="/accounts/login/", user=None):
        self.client = Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)
        self.open(address)

    def open(self, address):
        return self._show(
            address, self.client.get(address, headers={"Accept": "text/html"}, follow=True)
        )

    def click(self, words):
        links = re.findall(
            r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', self.text.partition("<main")[2], re.DOTALL
        )
        return self.open(unescape(next(href for href, label in links if words in label)))

    def press(self, words, **typed):
        forms = re.findall(r'<form [^>]*method="post".*?</form>', self.text, re.DOTALL)
        for form, markup in zip(forms_on(self.client, self.at), forms, strict=True):
            for attributes, label in re.findall(
                r"<button([^>]*)>(.*?)</button>", markup, re.DOTALL
            ):
                if words in label:
                    has = dict(re.findall(r'(\w+)="([^"]*)"', attributes))
                    button = {has["name"]: has.get("value", "")} if "name" in has else {}
                    return self._show(form.action, form.send(self.client, True, **button, **typed))
        raise AssertionError(f"No button says {words} in {self.text}")

    def sign_in(self, login, password=PASSWORD):
        return self.press("Sign in", login=login, password=password)

    def sign_up(self, name, **more):
        return self.press("Sign up", username=name, password1=PASSWORD, **more)

    @property
    def user(self):
        return get_user(self.client).get_username()

    def _show(self, address, response):
        shown = response.redirect_chain[-1][0] if response.redirect_chain else address
        self.at = shown.removeprefix("http://testserver")
        self.response, self.text = response, response.text
        return self


def a_while_later():
    """When a sign-in no longer shows who is at the browser."""
    return time_machine.travel(time.time() + reauthentication.GOOD_FOR_SECONDS + 1)


def confirm_address(player, address):
    addresses.replace(player, address)
    EmailAddress.objects.filter(user=player).update(verified=True)


def exported(player):
    return json.loads("".join(export.as_json(player)))


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


def ask_for_reset(address):
    return Tab("/accounts/password/reset/").press("Get a reset link", email=address)
