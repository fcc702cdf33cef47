"""What `check --deploy` asks of a public site, by the names of its variables.

Each is an error, so that the command's exit status tells a script. None stops a start.
"""

from collections.abc import Iterator
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.checks import Error


def public_site(**options: Any) -> list[Error]:
    return [
        Error(message, hint, subject, f"calculation.E{number:03}")
        for number, subject, message, hint in _lacking()
    ]


def _lacking() -> Iterator[tuple[int, str, str, str]]:
    if not settings.SITE_URL.startswith("https://"):
        yield (
            1,
            "Address",
            "The site has no https address for links in mail and link previews.",
            "Set CALCULATION_SITE_URL, such as https://calculation.example.org",
        )
    if not settings.CONTACT:
        yield (
            2,
            "Contact",
            "Players cannot reach whoever runs the site.",
            "Set CALCULATION_CONTACT to a mail address or an https address.",
        )
    if not settings.SENDS_MAIL:
        yield (
            3,
            "Mail",
            "No mail is sent, so players cannot reset a forgotten password.",
            "Set EMAIL_URL, such as smtp+tls://user:password@smtp.example.org:587",
        )
    elif parseaddr(settings.DEFAULT_FROM_EMAIL)[1].partition("@")[2] in ("", "localhost"):
        yield (
            4,
            "Mail",
            "The sender has no public domain, so mail servers will turn the mail down.",
            "Set DEFAULT_FROM_EMAIL to an address that your mail server may send from.",
        )
    if not settings.TRUSTED_PROXIES:
        yield (
            5,
            "Trusted proxy",
            "No proxy is believed, so HTTPS is not recognised and all visitors share one limit.",
            "Set CALCULATION_TRUSTED_PROXIES to the proxy's address, "
            "or to * if nothing else can reach the port.",
        )
    if not settings.HTTPS:
        yield (
            6,
            "HTTPS",
            "Passwords and cookies may travel unencrypted.",
            "Set CALCULATION_HTTPS=1, or leave it at auto and put a public name in ALLOWED_HOSTS.",
        )
    if any("/" in host for host in settings.ALLOWED_HOSTS):
        yield (
            7,
            "Host names",
            "An allowed host is written as an address, so it matches no request.",
            "Set ALLOWED_HOSTS to names alone, such as calculation.example.org",
        )
