"""A real SMTP server on loopback, which can be stopped and started again."""

import email.policy
from email import message_from_bytes

from aiosmtpd.controller import Controller

from .services import free_port


class MailServer:
    """`received` holds what it took. `replies` gives its answer to a recipient that it refuses."""

    def __init__(self):
        self.port, self.received, self.replies = free_port(), [], {}
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.controller = None

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        if refusal := self.replies.get(envelope.rcpt_tos[0]):
            return refusal
        self.received.append(message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
