import re

from django.contrib.auth import get_user

from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, make_user

NEW_PASSWORD = "quite another password"
NEW_TWICE = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def signs_in(client, name, password):
    client.post("/accounts/login/", {"login": name, "password": password})
    return get_user(client).is_authenticated


def test_sign_up_needs_no_email_and_says_what_one_is_for(client, db):
    assert "In case you forget your password" in client.get("/accounts/signup/").text
    client.post("/accounts/signup/", {"username": "ann"} | NEW_TWICE)
    assert get_user(client).username == "ann"
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


def test_a_password_can_be_changed(client, ann):
    signed_in(ann).post("/accounts/password/change/", {"oldpassword": PASSWORD} | NEW_TWICE)
    assert not signs_in(client, "ann", PASSWORD)
    assert signs_in(client, "ann", NEW_PASSWORD)


def test_a_password_can_be_reset_by_email(client, db, mailoutbox):
    make_user("ann", email="ann@example.org")
    client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    form = client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url
    client.post(form, NEW_TWICE)
    assert signs_in(client, "ann", NEW_PASSWORD)
