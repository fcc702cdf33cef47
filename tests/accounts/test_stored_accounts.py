"""Accounts as release 0.1 stored them, through the migrations."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts import changes, export
from accounts.models import User
from tests.support.accounts import Tab, ask_for_reset
from tests.support.factories import PASSWORD

RELEASED = ("accounts", "0002_names_and_watching")
# name: (the account's own field, allauth's rows as (address, confirmed, primary))
STORED = {
    "O'Neil": ("", [("changed@example.org", False, False)]),
    "first": ("both@example.org", [("both@example.org", False, True)]),
    "second": ("", [("both@example.org", False, False)]),
    "moving": ("a@example.org", [("a@example.org", True, True), ("b@example.org", False, False)]),
    "banned": ("", []),
}


def with_released_session(user):
    client = Client()
    session = client.session
    session["_auth_user_id"] = str(user.pk)
    session["_auth_user_backend"] = "allauth.account.auth_backends.AuthenticationBackend"
    session["_auth_user_hash"] = AbstractBaseUser.get_session_auth_hash(user)
    session.save()
    return client


@pytest.mark.slow
def test_addresses_names_and_sessions_go_on_working(transactional_db, mailoutbox):
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    apps = executor.migrate([RELEASED]).apps
    try:
        for name, (own, rows) in STORED.items():
            user = apps.get_model("accounts", "User").objects.create(
                username=name,
                email=own,
                password=make_password(PASSWORD),
                is_active=name != "banned",
            )
            for address, confirmed, primary in rows:
                apps.get_model("account", "EmailAddress").objects.create(
                    user=user, email=address, verified=confirmed, primary=primary
                )
        about = ContentType.objects.get_for_model(User)
        for pk, name in ((user.pk, "present"), (user.pk + 1, "gone")):
            LogEntry.objects.create(
                user_id=user.pk, content_type=about, object_id=pk, object_repr=name, action_flag=2
            )
    finally:
        MigrationExecutor(connection).migrate(latest)

    logged = LogEntry.objects.order_by("pk").values_list("object_repr", flat=True)
    assert list(logged) == ["present", "(deleted account)"]
    users = {user.username: user for user in User.objects.all()}
    assert list(User.objects.matching("ONEIL")) == [users["O'Neil"]]
    assert "changed@example.org" in Tab("/accounts/", users["O'Neil"]).text
    assert export.account(users["second"])["email"] == "both@example.org"
    moving = export.account(users["moving"])
    assert (moving["email"], moving["pending_email"]) == ("a@example.org", "b@example.org")
    assert "b@example.org" in Tab("/accounts/email/", users["moving"]).text
    for address, count in {"changed": 1, "both": 2, "a": 1, "b": 0}.items():
        mailoutbox.clear()
        ask_for_reset(f"{address}@example.org")
        assert len(mailoutbox) == count, address

    changes.lift_ban(users["banned"])
    assert get_user(with_released_session(users["first"])) == users["first"]
    assert not get_user(with_released_session(users["banned"])).is_authenticated
