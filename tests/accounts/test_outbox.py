import socket
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail
from django.utils import timezone

from accounts.mail import outbox
from accounts.models import OutgoingMail
from config.env.services import mail_settings
from tests.support.accounts import ask_for_reset
from tests.support.factories import make_user
from tests.support.mail_server import MailServer
from tests.support.processes import Installation
from tests.support.threads import at_once


@pytest.fixture
def server(db, settings):
    """Not started yet."""
    made = MailServer()
    for name, value in mail_settings(made.url).items():
        setattr(settings, name, value)
    yield made
    made.stop()


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


def mail_to(*names):
    for name in names:
        send_mail("Subject", "a secret link", None, [f"{name}@example.org"])


def takers(server):
    return sorted(mail["To"].partition("@")[0] for mail in server.received)


def test_a_reset_mail_waits_for_the_server_and_leaves_no_trace(server, clock, caplog):
    make_user("Иван", email="ivan@example.org")
    assert ask_for_reset("ivan@example.org").at == "/accounts/password/reset/done/"
    assert outbox.send_some() == outbox.RETRY_AFTER
    assert outbox.send_some() is None, "a second chain of retries began"
    server.start()
    clock.shift(outbox.RETRY_AFTER)
    assert outbox.send_some() is None
    [mail] = server.received
    assert mail.get_content().startswith("Hello Иван,")
    assert "/reset/key/" in mail.get_content()
    assert "/reset/key/" not in caplog.text
    assert not OutgoingMail.objects.exists()


def test_a_server_that_says_nothing_costs_one_timeout_for_all_the_mail(server, settings):
    settings.EMAIL_TIMEOUT = 0.05
    mail_to("ann", "bob")
    with socket.create_server(("127.0.0.1", server.port)):
        assert outbox.send_some() == outbox.RETRY_AFTER
    assert OutgoingMail.objects.filter(due_at__gt=timezone.now()).count() == 2


def test_a_refused_mail_holds_up_no_other(server, clock, caplog):
    server.replies = {"never@example.org": "550 a secret link", "later@example.org": "451 Busy"}
    server.start()
    mail_to("never", "later", "ann")
    outbox.send_some()
    assert takers(server) == ["ann"]
    server.replies.clear()
    clock.shift(outbox.TAKEN_FOR)
    outbox.send_some()
    assert takers(server) == ["ann", "later"]
    assert "secret" not in caplog.text


def test_retries_end_after_an_hour(server, clock, caplog):
    mail_to("ann")
    clock.shift(timedelta(minutes=61))
    assert outbox.send_some() is None
    assert not OutgoingMail.objects.exists()
    assert "Gave up" in caplog.text


def test_two_workers_send_each_mail_once(transactional_db, server):
    server.start()
    mail_to(*"abcdefgh")
    while any(pause is not None for pause in at_once(outbox.send_some, outbox.send_some)):
        pass
    assert takers(server) == list("abcdefgh")


@pytest.mark.parametrize(
    ("url", "security"),
    [
        ("smtp://mail.example.org", None),
        ("smtp+tls://mail.example.org:587", "EMAIL_USE_TLS"),
        ("smtps://mail.example.org", "EMAIL_USE_SSL"),
        ("smtps://me:587@mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtps://me:secret@mail.example.org:587", "EMAIL_USE_TLS"),
    ],
)
def test_smtps_means_implicit_tls_except_on_a_starttls_port(url, security):
    chosen = {"EMAIL_USE_TLS", "EMAIL_USE_SSL"} & set(mail_settings(url))
    assert chosen == {security} - {None}


def test_an_unknown_scheme_is_refused_and_not_repeated():
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL must begin with smtp://[^@]*$"):
        mail_settings("me:secret@mail.example.org")


def test_a_slash_in_the_password_gets_one_line_that_shows_none_of_it(tmp_path):
    finished = Installation(tmp_path, EMAIL_URL="smtp://me:hun/ter2@127.0.0.1").run("check")
    [line] = finished.stderr.decode().splitlines()
    assert "EMAIL_URL, write / as %2F" in line
    assert "hun" not in line
    assert "ter2" not in line
    assert mail_settings("smtp://me:hun%2Fter2@127.0.0.1")["EMAIL_HOST_PASSWORD"] == "hun/ter2"
