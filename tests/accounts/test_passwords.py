from django.contrib.auth import get_user

from tests.support.accounts import NEW_PASSWORD, NEW_TWICE
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD


def signs_in(client, name, password):
    client.post("/accounts/login/", {"login": name, "password": password})
    return get_user(client).is_authenticated


def test_sign_up_asks_for_a_name_and_a_password_only(client, db):
    assert list(client.get("/accounts/signup/").context["form"].fields) == ["username", "password1"]
    mistyped = {"username": "ann", "password1": NEW_PASSWORD, "password2": PASSWORD}
    assert "the same password" in client.post("/accounts/signup/", mistyped).text
    client.post("/accounts/signup/", {"username": "ann", "password1": NEW_PASSWORD})
    assert get_user(client).username == "ann"
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


def test_a_password_can_be_changed(client, ann):
    signed_in(ann).post("/accounts/password/change/", {"oldpassword": PASSWORD} | NEW_TWICE)
    assert not signs_in(client, "ann", PASSWORD)
    assert signs_in(client, "ann", NEW_PASSWORD)
