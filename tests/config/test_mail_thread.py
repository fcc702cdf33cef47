import signal

from tests.support.advisors import helpers_of
from tests.support.clients import Visitor
from tests.support.factories import PASSWORD
from tests.support.mail_server import MailServer
from tests.support.processes import START_LIMIT
from tests.support.waiting import eventually


def test_after_a_first_start_mail_does_not_wait_for_minting(embedded):
    mail_server = MailServer()
    embedded.environment["EMAIL_URL"] = mail_server.url
    embedded.seed()
    embedded.environment["CALCULATION_DAILIES_AHEAD"] = "21"
    server = embedded.serve("--no-prepare")
    [minter] = eventually(lambda: helpers_of(server, "worker"), START_LIMIT)
    minter.send_signal(signal.SIGSTOP)
    mail_server.start()
    try:
        account = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
        Visitor(server.url).post("/accounts/signup/", data=account | {"email": "ann@example.org"})
        Visitor(server.url).post("/accounts/password/reset/", data={"email": "ann@example.org"})
        eventually(
            lambda: any("/reset/key/" in each.get_content() for each in mail_server.received)
        )
    finally:
        server.kill()
        minter.kill()
        mail_server.stop()
