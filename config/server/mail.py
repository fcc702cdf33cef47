from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from accounts import outbox
from game.service import queues


class ThroughTheWorker(BaseEmailBackend):
    """Stands in for Django's SMTP backend, which the worker then uses."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        addressed = [mail for mail in email_messages if mail.recipients()]
        for mail in addressed:
            outbox.put(mail)
        transaction.on_commit(lambda: queues.request(queues.SEND_MAIL))
        return len(addressed)
