"""A dead mail server, with a real worker: in a process of its own, and inside `serve`."""

import json
import re
import time

import psutil
import pytest

from accounts.mail import outbox
from tests.faults.crowd import Crowd
from tests.support.clients import Visitor
from tests.support.factories import PASSWORD
from tests.support.mail_server import MailServer
from tests.support.processes import START_LIMIT
from tests.support.waiting import eventually

pytestmark = pytest.mark.services

KNOWN, UNKNOWN = "ann@example.org", "nobody@example.org"
BACK_WITHIN_SECONDS = 10


@pytest.fixture
def mail_server():
    server = MailServer()
    yield server
    server.stop()


def is_idle(process):
    """A child that mints gives way to all else, so it can be at work and get no CPU."""
    parent = psutil.Process(process.pid)
    for _ in range(20):
        if any(each.status() == psutil.STATUS_RUNNING for each in parent.children()):
            return False
        time.sleep(0.1)
    return parent.cpu_percent(interval=2) < 5


def ask_for_reset(url, address):
    visitor = Visitor(url)
    answer = visitor.post("/accounts/password/reset/", data={"email": address})
    page = visitor.http.get(answer.headers["Location"])
    # The language menu comes last, and has a new CSRF token each time.
    shown = page.text.partition("<body")[2].partition("<dialog")[0]
    return answer.status_code, page.status_code, page.url, shown


def stored(installation, expression):
    return json.loads(installation.shell(f"import json; print(json.dumps({expression}))"))


@pytest.mark.parametrize("kind", ["stack", "embedded"])
def test_a_dead_mail_server_stops_nothing_and_loses_no_mail(request, kind, mail_server):
    installation = request.getfixturevalue(kind).seed()
    installation.environment |= {"EMAIL_URL": mail_server.url, "CALCULATION_LOG_LEVEL": "debug"}
    web = installation.serve()
    worker = installation.start("worker") if kind == "stack" else web
    account = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD, "email": KNOWN}
    Visitor(web.url).post("/accounts/signup/", data=account)

    mail_server.start()
    while_up = ask_for_reset(web.url, KNOWN)
    eventually(lambda: mail_server.received, START_LIMIT)
    eventually(lambda: is_idle(worker), START_LIMIT)
    crowd = Crowd([web.url], size=2)
    try:
        mail_server.stop()
        assert ask_for_reset(web.url, KNOWN) == ask_for_reset(web.url, UNKNOWN) == while_up
        eventually(lambda: "takes no mail" in worker.log.read_text())
        # The outage outlasts a retry.
        over_at = time.monotonic() + 1.2 * outbox.RETRY_AFTER.total_seconds()
        while time.monotonic() < over_at:
            crowd.plays_on()
        assert len(mail_server.received) == 1

        mail_server.start()
        back_at = time.monotonic()
        eventually(lambda: len(mail_server.received) > 1, BACK_WITHIN_SECONDS)
        print(f"The mail came {time.monotonic() - back_at:.1f} s after the server's return.")
        crowd.plays_on()
    finally:
        acknowledged = crowd.stop()

    assert stored(installation, "OutgoingMail.objects.count()") == 0
    assert [mail["To"] for mail in mail_server.received] == [KNOWN, KNOWN]
    logs = stored(
        installation, "dict(Game.objects.filter(mode='practice', v__gt=0).values_list('pk', 'log'))"
    )
    assert {game: [entry[0] for entry in log] for game, log in logs.items()} == acknowledged

    link = re.search(r"http://\S+/key/(\S+)/", mail_server.received[1].get_content())
    assert not any(link[1] in process.log.read_text() for process in installation.processes)
    assert "Save and sign in" in Visitor(web.url).http.get(link[0], follow_redirects=True).text
