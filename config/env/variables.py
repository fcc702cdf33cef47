"""Reading settings so that a typing mistake stops the start, with one line that names it."""

import ipaddress
import os
import re
from contextlib import suppress
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured

_ON, _OFF = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(name: str, default: str = "") -> str:
    """Compose hands `.env` over as typed, with any quotes that were put around a value."""
    return _unquoted(os.environ.get(name, "").strip()) or default


def password(name: str) -> str:
    """Exactly as docker-compose.yml gives it to PostgreSQL."""
    return _unquoted(os.environ.get(name, ""))


def _unquoted(written: str) -> str:
    return written[1:-1] if re.fullmatch(r"""(["']).*\1""", written) else written


def choice(name: str, options: tuple[str, ...], default: str) -> str:
    if (chosen := text(name, default).lower()) not in options:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(options)}.")
    return chosen


def flag(name: str, default: bool) -> bool:
    return choice(name, _ON + _OFF, str(default)) in _ON


def count(name: str, default: int, least: int) -> int:
    if not (written := text(name, str(default))).isdecimal() or int(written) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up.")
    return int(written)


def name_part(name: str) -> str:
    if not re.fullmatch(r"[\w.-]*", written := text(name), re.ASCII):
        raise ImproperlyConfigured(f"{name} may hold only letters, digits, dots, - and _.")
    return written


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def networks(name: str) -> list[str]:
    try:
        for word in words(name):
            if word != "*":
                ipaddress.ip_network(word)
    except ValueError as error:
        raise ImproperlyConfigured(f"{name}: {error}.") from error
    return words(name)


def origin(name: str) -> str:
    """A site's scheme, host and port, ready to have a path put after it."""
    if not (written := text(name).lower().removesuffix("/")):
        return ""
    label = r"[a-z0-9-]+"
    shape = rf"https?://(?:{label}(?:\.{label})*|\[[0-9a-f:.]+\])(?::[0-9]+)?"
    with suppress(ValueError):
        if re.fullmatch(shape, written) and urlsplit(written).port != 0:
            return written
    raise ImproperlyConfigured(f"{name} must look like https://example.org, with no path.")


def url(name: str) -> str:
    """A service's address that any URL parser reads as meant. No error repeats any of it."""
    written = text(name)
    # An @ in the query is not the end of a password.
    if login := re.match(r"[^/]*//([^/?:]*:(?:(?!\?\w+=).)*)@", written):
        if re.search("[/?]", login[1]):
            raise ImproperlyConfigured(f"In the password of {name}, write / as %2F and ? as %3F.")
        written = written.replace(login[1], quote(login[1], safe="%:"), 1)
    try:
        for host in urlsplit(written).netloc.rpartition("@")[2].split(","):
            _ = urlsplit(f"//{host}").port
    except ValueError:
        raise ImproperlyConfigured(f"The host or port in {name} cannot be read.") from None
    return written
