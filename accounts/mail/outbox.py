"""Mail waits in the database for a worker, so no page waits for the mail server or shows its state.

A mail may hold a reset link. It is deleted once sent, and nothing of it is logged.
"""

import contextlib
import logging
import smtplib
import time
from collections.abc import Sequence
from datetime import timedelta
from email.utils import make_msgid, parseaddr

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.utils import timezone

from ..models import OutgoingMail

RETRY_AFTER = timedelta(seconds=5)
GIVE_UP_AFTER = timedelta(hours=1)
# A mail that one worker has taken is left alone this long, in case that worker dies.
TAKEN_FOR = timedelta(minutes=2)
# After this the worker's other tasks get their turn.
TURN_SECONDS = 2

logger = logging.getLogger(__name__)


class AtMostOnce(EmailMessage):
    """A mail that is better lost than sent twice. It also lets all others go first."""


class OutboxBackend(BaseEmailBackend):
    """Stands in for Django's SMTP backend, which the worker then uses."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        return len([_store(mail) for mail in email_messages if mail.recipients()])


def _store(mail: EmailMessage) -> OutgoingMail:
    # Without the name, which may be long and belongs only in the header.
    sender = sanitize_address(parseaddr(mail.from_email)[1], "utf-8")
    # Django's own id would wait for a look-up of this machine's name.
    domain = sender.rpartition("@")[2]
    mail.extra_headers.setdefault("Message-ID", make_msgid(domain=domain))
    return OutgoingMail.objects.create(
        sender=sender,
        recipients=[sanitize_address(each, "utf-8") for each in mail.recipients()],
        message=mail.message().as_bytes(linesep="\r\n").decode(),  # type: ignore[call-arg]
        at_most_once=isinstance(mail, AtMostOnce),
    )


def send_some() -> timedelta | None:
    """Send what is due, for one turn. Returns when to come back, if there is a need."""
    now = timezone.now()
    if lost := OutgoingMail.objects.filter(created_at__lt=now - GIVE_UP_AFTER).delete()[0]:
        logger.error("Gave up on %d mails that the mail server did not take in an hour", lost)
    if not _next_due():
        return None
    server = EmailBackend()
    try:
        server.open()
        turn_ends = time.monotonic() + TURN_SECONDS
        while time.monotonic() < turn_ends and (mail := _next_due()):
            _send(server, mail)
    except OSError as error:
        logger.warning("The mail server takes no mail, so it waits: %s", _cause(error))
        # With all of it put off, an earlier retry finds nothing due and so does not multiply.
        again = timezone.now() + RETRY_AFTER
        OutgoingMail.objects.filter(due_at__lt=again).update(due_at=again)
        return RETRY_AFTER
    finally:
        with contextlib.suppress(OSError):
            server.close()
    return timedelta(0) if _next_due() else None


def _next_due() -> OutgoingMail | None:
    due = OutgoingMail.objects.filter(due_at__lte=timezone.now())
    return due.order_by("at_most_once", "pk").first()


def _send(server: EmailBackend, mail: OutgoingMail) -> None:
    row = OutgoingMail.objects.filter(pk=mail.pk)
    untaken = row.filter(due_at=mail.due_at)
    mail.due_at = timezone.now() + TAKEN_FOR
    if not (untaken.delete()[0] if mail.at_most_once else untaken.update(due_at=mail.due_at)):
        return
    assert server.connection
    try:
        server.connection.sendmail(mail.sender, mail.recipients, mail.message.encode())
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as error:
        logger.warning("The mail server refused a mail: %s", _cause(error))
        # A 4xx means "later": this mail stays taken for a while, and the others go on.
        if _reply_code(error) < 500:
            mail.save()
            return
    except OSError as error:
        # After any other failure the server may have the mail already.
        if isinstance(error, smtplib.SMTPSenderRefused):
            mail.save()
        row.update(due_at=timezone.now())
        raise
    row.delete()


def _reply_code(error: OSError) -> int:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0


def _cause(error: OSError) -> str:
    """Without the server's own words, which may quote the mail or its address."""
    return f"{type(error).__name__} {_reply_code(error) or error}"
